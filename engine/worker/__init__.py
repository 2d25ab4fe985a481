"""The processes that run a learner's code, so that the window and the commands never have to.

messages.py         all that passes between the window and the sketch's process
launch.py           starts that process
sketch_process.py   the window's end of it
player.py           the other end: inbox.py brings its orders, and outbox.py sends its news
reporter.py         describes the run for that news; its pictures go through shared_pixels.py
jobs/               work for a background process: exports, sweeps and the look ahead
process/            how any of these processes is started, watched and stopped
"""
