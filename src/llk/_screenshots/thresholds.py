"""Every number that the reading of a screenshot was tuned by, in the order of its steps.

Each has its meaning above it, and `Works(low, high)` gives a range that is worth trying. The ranges
are estimates: `python benchmarks/screenshot_accuracy.py --sweep` counts what changes at their ends.
"""

from typing import Annotated, NamedTuple


class Works(NamedTuple):
    low: float
    high: float


# --- pitch.py. Lengths are in pixels of the working copy.

# A larger picture is shrunk to this many pixels.
WORKING_PIXELS: Annotated[int, Works(500_000, 1_600_000)] = 800_000
# No cell is narrower than this.
SMALLEST_PITCH: Annotated[int, Works(8, 14)] = 10
# Each pitch that is tried is this many times the last.
PITCH_STEP: Annotated[float, Works(1.0015, 1.006)] = 1.003
# No cell is more than this many times as long as it is wide.
MOST_ASPECT: Annotated[float, Works(1.5, 3.0)] = 2.0
# Only detail finer than this counts.
FINE_DETAIL: Annotated[int, Works(5, 13)] = 7
# Detail that is bolder than this many levels counts for no more.
FULL_CONTRAST: Annotated[float, Works(6.0, 24.0)] = 12.0
# A line that is longer than this is ignored.
LONG_LINE: Annotated[int, Works(13, 49)] = 25
# Peaks that lie closer together than this come from a texture or from text.
FINE_TEXTURE: Annotated[int, Works(5, 13)] = 9
# A peak is measured against a square of this side.
PEAK_SURROUNDINGS: Annotated[int, Works(21, 81)] = 41
# A comb has this many teeth.
TEETH: Annotated[int, Works(6, 16)] = 8
# A peak may be this far from its tooth.
TOOTH_WIDTH: Annotated[float, Works(1.1, 2.4)] = 1.6
# Pitches that are fewer steps apart than this are one.
PITCH_SPACING: Annotated[int, Works(11, 41)] = 21
# A grid is laid for this many of the best pitches.
PITCHES_TRIED: Annotated[int, Works(2, 8)] = 5

# --- lattice.py and placing.py

# A pitch that cuts the picture into more cells than this is skipped.
MOST_LATTICE_CELLS: Annotated[int, Works(3000, 12000)] = 6000
# A grid's twins count by this power of their area.
AREA_WEIGHT: Annotated[float, Works(0.3, 0.9)] = 0.6
# A corner that is sharper than this counts for no more. It is in levels, summed over four samples.
CORNER_CONTRAST: Annotated[float, Works(60.0, 240.0)] = 120.0
# Only this many of the busiest cells decide the offset.
MOST_COMPARED: Annotated[int, Works(150, 600)] = 300
# Offsets are averaged, with their scores to this power as weights.
OFFSET_SHARPNESS: Annotated[float, Works(2.0, 6.0)] = 3.0
# A smaller share of twins at odd distances means that the grid cuts tiles up.
LEAST_OFF_BEAT: Annotated[float, Works(0.12, 0.4)] = 0.25
# Such a grid keeps at least this share of its score.
CUT_TILES_WORTH: Annotated[float, Works(0.2, 0.7)] = 0.4
# The pitch is corrected at most this many times.
STRETCH_ROUNDS: Annotated[int, Works(2, 8)] = 4
# One correction changes the pitch by at most this share.
MOST_STRETCH: Annotated[float, Works(0.01, 0.04)] = 0.02
# A correction that moves the far edge by less than this share of a cell is the last.
SETTLED_STRETCH: Annotated[float, Works(0.01, 0.1)] = 0.03
# A given box is moved onto the faces only if this many cells have twins.
LEAST_TWINS_TO_MOVE: Annotated[int, Works(8, 32)] = 16
# Tiles have more contrast than this many levels, and a wallpaper seldom does.
WALLPAPER_CONTRAST: Annotated[int, Works(20, 45)] = 30
# A wallpaper is blurred away over this share of the picture's shorter side.
WALLPAPER_BLUR: Annotated[float, Works(0.016, 0.066)] = 0.033

# --- twins.py. Lengths are shares of a cell. Likeness runs to 1. Detail is in levels a sample.

# This much of a cell is safe from its frame and its neighbours.
FACE_SHARE: Annotated[float, Works(0.56, 0.76)] = 0.66
# Likeness and detail use this many samples across a face.
SLOPE_SAMPLES: Annotated[int, Works(9, 16)] = 12
# Those samples are blurred by this much.
SLOPE_BLUR: Annotated[float, Works(0.028, 0.056)] = 0.04
# Colours and differences are averaged over a patch of this radius.
PATCH_BLUR: Annotated[float, Works(0.035, 0.07)] = 0.05
# The colours of twins are compared at this many samples across.
COLOUR_SAMPLES: Annotated[int, Works(4, 10)] = 6
# A difference of this many levels in colour costs a twin all its likeness.
COLOUR_SPAN: Annotated[float, Works(30.0, 300.0)] = 100.0
# A pair stands out by how much nearer it is than this quantile of all pairs.
COMMON_DISTANCE: Annotated[float, Works(0.5, 0.9)] = 0.7
# Slopes whose squares sum to much less than this are like nothing.
SLOPE_NOISE: Annotated[float, Works(12.0, 200.0)] = 50.0
# A cell with less detail than this is plain. JPEG noise has less.
LEAST_DETAIL: Annotated[float, Works(0.4, 1.6)] = 0.8
# Twins have at least this likeness.
TWIN: Annotated[float, Works(0.7, 0.88)] = 0.8
# A tile that is partly hidden has at least this likeness to its kind.
RESEMBLANCE: Annotated[float, Works(0.4, 0.7)] = 0.55
# Chance does not reach this likeness.
ALL_BUT_SAME: Annotated[float, Works(0.88, 0.97)] = 0.93

# --- frames.py. Edges fit by 1 if they fit as a typical tile's do, and colours by a share.

# A frame is blurred by this share of a cell.
FRAME_BLUR: Annotated[float, Works(0.025, 0.043)] = 0.035
# A frame lies further out than this, from 0 at the centre to 1.
FRAME_RIM: Annotated[float, Works(0.4, 0.75)] = 0.6
# An edge belongs to the frame if this share of the tiles has it.
SHARED_EDGE: Annotated[float, Works(0.65, 0.85)] = 0.75
# No edge of the frame weighs more than this quantile of them.
STRONGEST_EDGES: Annotated[float, Works(0.8, 0.96)] = 0.9
# Edges whose mean square is much less than this fit nothing.
EDGE_NOISE: Annotated[float, Works(1.0, 16.0)] = 4.0
# This quantile of the tiles' deviations is the spread of their colours.
USUAL_DEVIATION: Annotated[float, Works(0.62, 0.85)] = 0.7
# That spread is this many levels more.
COLOUR_NOISE: Annotated[float, Works(2.0, 8.0)] = 4.0
# A colour fits within this many spreads.
COLOUR_REACH: Annotated[float, Works(2.0, 4.5)] = 3.0
# A game has frames if a typical tile's edges correlate with them by this much.
FRAME_EXISTS: Annotated[float, Works(0.35, 0.57)] = 0.5
# Edges that fit less than this are no frame's.
FAINT_EDGES: Annotated[float, Works(0.2, 0.5)] = 0.35
# Edges that fit more than this are a frame's.
CLEAR_EDGES: Annotated[float, Works(0.5, 0.8)] = 0.65
# Colours that fit less than this are no tile's.
FOREIGN_COLOURS: Annotated[float, Works(0.25, 0.55)] = 0.4
# A framed cell's colours fit more than this.
CLEAR_COLOURS: Annotated[float, Works(0.55, 0.77)] = 0.7
# Colours that fit more than this make up for faint edges, on a full board.
EXACT_COLOURS: Annotated[float, Works(0.82, 0.96)] = 0.9

# --- extent.py

# Frames can be relied on if this share of the twins has one.
MOSTLY_FRAMED: Annotated[float, Works(0.3, 0.85)] = 0.6
# Then twins with no frame need a crowd of this share of the largest.
CROWD_WITH_FRAMES: Annotated[float, Works(0.25, 0.8)] = 0.5
# Otherwise they need this share.
CROWD_WITHOUT_FRAMES: Annotated[float, Works(0.06, 0.25)] = 0.125
# A crowd of more cells than this has enough faces to show the frame by itself.
LEAST_CROWD: Annotated[int, Works(16, 30)] = 20
# On a board that is fuller than this, twins do not share the edge by chance.
CROWDED: Annotated[float, Works(0.3, 0.75)] = 0.5
# An ornament repeats itself at least this often. The tiles of one edge seldom do.
LEAST_MOTIFS: Annotated[int, Works(4, 6)] = 4

# --- faces.py. Distances are in levels.

# This share of a cell is compared.
COMPARED_SHARE: Annotated[float, Works(0.7, 0.88)] = 0.8
# This share of that counts in full.
TRUSTED_MIDDLE: Annotated[float, Works(0.5, 0.85)] = 0.68
# Its rim counts by this much.
RIM_TRUST: Annotated[float, Works(0.1, 0.6)] = 0.3
# Brightness is blurred by this share of a cell.
LIGHT_BLUR: Annotated[float, Works(0.028, 0.045)] = 0.03
# Colour is blurred by this share of a cell.
COLOUR_BLUR: Annotated[float, Works(0.035, 0.08)] = 0.055
# A level of colour counts as this many of brightness.
COLOUR_WEIGHT: Annotated[float, Works(1.0, 1.9)] = 1.5
# A face whose slopes' squares sum to much less than this is not shifted.
SHIFT_DAMPING: Annotated[float, Works(250.0, 4000.0)] = 1000.0
# A difference counts half on a shared edge of this many levels a sample.
EDGE_ALLOWANCE: Annotated[float, Works(12.0, 50.0)] = 25.0
# A cell's corners spread inwards by this share of it.
GROUND_BLUR: Annotated[float, Works(0.16, 0.4)] = 0.25
# The ground may differ this many times as much as its samples do.
GROUND_REACH: Annotated[float, Works(1.0, 2.0)] = 1.3
# A sample is surely an icon's if it is further from the ground than this share of them.
FIGURE_QUANTILE: Annotated[float, Works(0.6, 0.9)] = 0.75

# --- style.py and links.py. A tolerance scores 1 for each kind with an even count.

# The boldest twins have this quantile of the detail.
BOLDEST_TWINS: Annotated[float, Works(0.75, 0.98)] = 0.9
# Twins with less than this share of their detail are wallpaper.
BOLD_TWIN: Annotated[float, Works(0.12, 0.33)] = 0.2
# Each look is compared finely with this many others.
NEIGHBOURS: Annotated[int, Works(2, 8)] = 4
# No eye sees this distance. It is added to both sides of a ratio.
FAINT: Annotated[float, Works(1.0, 4.0)] = 2.0
# Faces at this distance plainly differ.
PLAINLY_DIFFERENT: Annotated[float, Works(25.0, 80.0)] = 40.0
# A tolerance must lie between two distances of at least this ratio.
LEAST_GAP: Annotated[float, Works(1.02, 1.2)] = 1.05
# A gap beyond this ratio is no better evidence. A missed tile, or a word, stands out by it.
CLEAR_GAP: Annotated[float, Works(1.8, 4.0)] = 2.5
# A gap scores this many times the logarithm of its ratio.
GAP_WORTH: Annotated[float, Works(3.0, 12.0)] = 6.0
# Each level of the tolerance costs this much.
LENGTH_COST: Annotated[float, Works(0.05, 0.2)] = 0.1
# Taking the faces for icons on a ground costs this much.
SEE_THROUGH_COST: Annotated[float, Works(0.1, 2.0)] = 0.5
# This many faces may occur once each, as flowers and seasons do.
MOST_LONE_FACES: Annotated[int, Works(8, 16)] = 8

# --- evidence.py, kinds.py and tiles.py

# A face has at least this share of the typical detail.
SOME_DETAIL: Annotated[float, Works(0.075, 0.18)] = 0.1
# A face that needs no twin to be believed has this share.
MUCH_DETAIL: Annotated[float, Works(0.15, 0.4)] = 0.25
# Two faces differ if one has this many times the other's detail.
DETAIL_RATIO: Annotated[float, Works(1.5, 3.0)] = 2.0
# A count is the usual one if this share of the kinds has it.
USUAL_SHARE: Annotated[float, Works(0.65, 0.8)] = 0.8
# A kind may outnumber the others by this many. More are floor or walls.
COUNT_SLACK: Annotated[int, Works(0, 6)] = 2

# --- parity.py, leftovers.py and hints.py

# A smaller likeness than this means nothing.
REMOTE: Annotated[float, Works(0.15, 0.45)] = 0.3
# A stray with this likeness joins its kind without a doubt.
PLAIN_LIKENESS: Annotated[float, Works(0.55, 0.85)] = 0.7
# Selections and the pointer leave at most this many lone tiles.
MOST_MARKED: Annotated[int, Works(2, 3)] = 3
# A marked pair differs from its kind by less than this share of what other kinds differ by.
MARK_SIZE: Annotated[float, Works(0.2, 0.4)] = 0.28
# A mark leaves at least this share of a face as it was.
UNMARKED_SHARE: Annotated[float, Works(0.75, 0.9)] = 0.85

# --- doubts.py, walls.py and floor.py

# A distance within this ratio of the tolerance could have gone either way. A wider gap is clear.
CLOSE_CALL: Annotated[float, Works(1.12, 1.5)] = 1.25
# A pattern that a deal gives with less than this chance was laid out.
LAID_OUT: Annotated[float, Works(0.0045, 0.02)] = 0.02
# For a kind without the frame, this chance is enough.
LAID_OUT_UNFRAMED: Annotated[float, Works(0.03, 0.2)] = 0.1
# A kind may be a wall if its colours fit this much worse than those of any other.
ODD_COLOURS: Annotated[float, Works(0.2, 0.4)] = 0.25
# Empty cells are compared by this share of their middles.
FLOOR_SHARE: Annotated[float, Works(0.4, 0.7)] = 0.55
# They look the same within this many levels.
SAME_FLOOR: Annotated[float, Works(3.0, 7.5)] = 6.0
# The pointer may change this many empty cells between two readings.
MOST_FLOOR_CHANGES: Annotated[int, Works(1, 4)] = 2

# --- dealt.py

# A board that is found unaided has at least this many tiles.
LEAST_TILES: Annotated[int, Works(6, 12)] = 8
# It takes this many kinds to make a second board, or to show that one kind is unusual.
LEAST_KINDS: Annotated[int, Works(3, 6)] = 4
# A block with even counts is a board, if a part of one has them with less than this chance.
EVEN_BY_CHANCE: Annotated[float, Works(0.003, 0.03)] = 0.01
# A board may have this many doubtful kinds.
FORGIVEN_KINDS: Annotated[int, Works(1, 2)] = 2
# It may have this share of its kinds more.
MOST_DOUBTED_KINDS: Annotated[float, Works(0.12, 0.33)] = 0.25
# At least this share of its pairs lie in neither one row nor one column.
LEAST_DIAGONAL: Annotated[float, Works(0.22, 0.45)] = 0.3
# At most this share of its tiles have a partner at one and the same offset.
MOST_IN_STEP: Annotated[float, Works(0.53, 0.8)] = 0.6
