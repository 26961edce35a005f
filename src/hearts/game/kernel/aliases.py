"""Type aliases for the integers and arrays that compiled code passes around."""

import numpy as np
from numpy.typing import NDArray

type CardIndex = int  # 0 to 51, equal to the `Card`
type CardMask = int  # bit `card` is set for each card of a set
type Seat = int  # 0 to player_count - 1, or NO_SEAT
type SeatMask = int  # bit `seat` is set for each seat of a set
type RngKey = int  # identifies one stream of `rng.get_random_bits`

type RecordArray = NDArray[np.void]  # an array of NumPy records
type PositionArray = RecordArray  # an array of `position.POSITION_DTYPE`
type Int8Array = NDArray[np.int8]
type Int32Array = NDArray[np.int32]
type Int64Array = NDArray[np.int64]
type UInt32Array = NDArray[np.uint32]
type Float32Array = NDArray[np.float32]
type Float64Array = NDArray[np.float64]
