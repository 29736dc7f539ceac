"""Every proof."""

from pac_explorer.scene.scene import RunKind
from pac_explorer.views.proofs import boosting, boxes, compression, counting, elimination, growth, online

_OF_BATCH_LEARNERS = (
    boxes.STRIPS,
    compression.COMPRESSION,
    boxes.BOUNDING_BOX,
    elimination.ERROR,
    elimination.FITS,
    counting.OCCAM,
    counting.FINITE_CLASS,
    counting.AGNOSTIC,
    growth.GROWTH,
    boosting.BOOSTING,
)
PROOFS = {RunKind.BATCH: _OF_BATCH_LEARNERS, RunKind.ONLINE: online.PROOFS}
