"""springlab sweep: measure many runs as one number varies."""

import sys
from argparse import Namespace
from contextlib import closing

from engine.cli.options import parse_option_number, source_of
from engine.cli.output import make_folder_for, print_errors, require_suffix, wait_showing_progress
from engine.errors import UserError
from engine.motion.fitting import Fit
from engine.motion.readings import Experiment
from engine.worker.jobs import sweep as experiments
from engine.worker.jobs.sweep_results import Results
from engine.worker.process.background import BackgroundProcess


def sweep_command(options: Namespace) -> int:
    experiment = _experiment(options)
    experiments.check(experiment)
    output = options.output
    if output:
        require_suffix(output, ".csv", ".png")
    with closing(BackgroundProcess(options.timeout)) as process:
        job = process.submit(experiments.sweep, source_of(options), experiment)
        results = wait_showing_progress(job)
    _print_gaps(results)
    _print_fits(results)
    with_units = bool(options.with_)  # so that a comment cannot rename a column that a script reads
    if not output:
        sys.stdout.write(results.as_csv(with_units=with_units))
        return 0
    from engine.studio.instruments.picture import save_results

    make_folder_for(output)
    save_results(results, output, with_units=with_units)
    return 0


def _print_gaps(results: Results) -> None:
    """Say why each empty cell has no number."""
    experiment = results.experiment
    for value, outcomes in results.rows:
        for measure, outcome in zip(experiment.measures, outcomes, strict=True):
            if isinstance(outcome, str):
                print_errors(f"{experiment.constant}={value:.12g}, {':'.join(measure)}: {outcome}")


def _print_fits(results: Results) -> None:
    """Print each fitted curve. They go to stderr, so that the output is still only a table."""
    for index, measure in enumerate(results.experiment.measures):
        fit = results.fit(index)
        if isinstance(fit, Fit):
            fit = f"{results.equation(index, fit)},  {fit.quality(results.unit(index))}"
        if fit:
            print_errors(f"{':'.join(measure)}: {fit}")


def _experiment(options: Namespace) -> Experiment:
    """The experiment that the options describe."""
    name, _, span = options.vary.partition("=")
    start, dots, stop = span.partition("..")
    if not (name.strip() and dots) or stop.startswith("."):
        raise UserError(f"--vary takes NAME=FROM..TO, such as mass=10..120, not “{options.vary}”.")
    first = parse_option_number(start, f"--vary {name}")
    last = parse_option_number(stop, f"--vary {name}")
    measures = []
    for typed in options.measure:
        measure, _, variable = map(str.strip, typed.partition(":"))
        if not variable:
            raise UserError(
                f"--measure takes MEASURE:VARIABLE, such as period:positionY, not “{typed}”."
            )
        measures.append((measure, variable))
    return Experiment(
        name.strip(),
        first,
        last,
        options.steps,
        tuple(measures),
        options.frames,
        in_time=options.with_ == "time",
        fit=options.fit,
    )
