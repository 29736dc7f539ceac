"""Every proof."""

from pac_explorer.views.proofs import boosting, boxes, compression, counting, elimination, growth, online

PROOFS = (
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
ONLINE_PROOFS = online.PROOFS
