"""Work for a background process, and what asks for it.

Beside the run on the canvas:

    look_ahead     plays on from a pause
    analyst        keeps the time and Exact, through `time_finder` and `exact_finder`

The runs behind those two, and behind a table's added columns:

    timekeeper     finds the time step
    exact          gives the motion with no time step
    finer_run      runs the sketch with a smaller step, for both

Exports:

    export         writes a picture, an animation or a table, of what `playback` plays
    table          writes the CSV, with any `added_columns`
    shake          makes the replay of a shake

The lab:

    sweep          varies one of the `sweep_numbers`, in `sweep_runs`, to give `sweep_results`
"""
