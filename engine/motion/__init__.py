"""What a run's numbers say: its time, bodies, forces, energy and blow-ups.

Nothing here knows about lessons. Start with `readings`, the plain data that goes in and comes out.
Then read `observer`, which takes a sample (see `samples`) after each frame, and `reader`, which
turns samples into readings. The other files each do one job for those two.

For the observer:

    values         finds the numbers in the sketch's variables
    body_finder    picks out the bodies, with the next six files
    bodies         follows the circles on the canvas from frame to frame
    probes         rewrites the sketch's arithmetic so that it reports to the trace
    trace          records how each number of a frame was worked out
    steps          finds `position += velocity * timeStep` in the trace, and the forces behind it
    links          matches each of those steps with the circle that it moves
    forces         makes a body, with force vectors, of a circle and its steps
    work           adds up the work that those forces do along one coordinate
    energy         makes one balance of all the coordinates
    touches        tells which input has changed the run
    scales         keeps the scale of the arrows steady
    framing        zooms out to keep the bodies in view
    blowups        notices a number that grows without limit
    causes         says why it does, and what to change
    remedies       tries that change, or finds another

For the reader:

    plots          makes the curves of one plot
    curves         chooses what to plot, and finds which body a variable belongs to
    measures       gives the period, amplitude and so on of a series of values
    driving        finds the period of what drives a spring, for `measures`
    law            fits a linear law of motion to a series of positions
    resting        keeps that law up to date, for the resting place
    units          finds the units in the sketch's comments

Time and Exact take more runs of the sketch, which `worker/jobs` makes. For those:

    stepping       tells from such runs which constant is the time step
    clock          adds up the time of the frames
    extrapolation  gives the motion with no time step, from runs with finer ones
    findings       is what the reader is told of all this
"""
