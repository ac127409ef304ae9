"""The places in the kernels' work array that the host uses; see `sightstick_fw.sight.work`."""

QUICK = 9
CUTS = 10
COLUMNS = 18
ROWS = 19
EYE = 21
TARGET = 22
EYE_Z = 23
MISSED = 33
TARGETS = 34
RUN = 3

# Tasks for `walk`.
HEIGHT = 0
RISE = 1
