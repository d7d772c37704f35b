"""The course's live figures. Call one in a notebook, then drag its slider or use the arrow keys."""

from helpers.explore.errors import prevalence, threshold
from helpers.explore.maths import *
from helpers.explore.preparing import *
from helpers.explore.validation import *
