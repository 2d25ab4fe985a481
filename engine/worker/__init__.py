"""The processes that run a learner's code, so that the window and the commands never have to.

messages.py         all that passes between the window and the sketch's process
sketch_process.py   the window's end of that; player.py is the other end
launch.py           starts that process; outbox.py and reporter.py make what it sends
jobs/               work for a background process: exports, sweeps and the look ahead
process/            how any of these processes is started, watched and stopped
"""
