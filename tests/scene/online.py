from dataclasses import replace

from pac_explorer.scene import setup_edits


def played_online(scene):
    """The examples on show as the rounds of the class's first online learner, with the chart of its state."""
    online = replace(scene, online="", picks=())
    return online.showing(chart=setup_edits.own_chart(online))
