"""The last hint of a build step: an edit of the learner's own file, which the check has passed.

Start with `hint`, the job that the window and the command call. Then read `search`, which lists
each step's edits and tries them in turn. An edit is a function that changes a Draft. It may guess,
as nothing is shown until the step's check has passed on the result.

    edits/    the edits of each step
    parts/    finds the learner's position, forces, springs and strands, whatever they are called
    repairs/  mends slips before every edit, and `global` lines after it
    text/     holds the sketch as a tree of lines, and writes in the learner's style
    patch     prints an edit as a diff

To give a new build step its hint, say "breeze", which adds `wind` to the weight's x:

1. Add the step and its check, as checks/build_steps.py says.
2. Write the edit in the file of edits/ that has the step before it:

       def breeze(draft: Draft) -> None:
           wind = draft.constant("wind", number_in("breeze", "wind"))
           gravity = draft.constant("gravity")
           for line in draft.calling("PVector"):
               if gravity in line.reads:
                   draft.write_over(line, line.arguments("PVector")[X], wind)

   Never assume a name: `draft.constant` gives the learner's own and adds a missing one, parts/
   finds their variables, and `draft.style.new_name` gives a free one. Write code as the lessons
   do, and the draft spaces it as the learner does. To write whole lines, call `arrange`, which
   also mends a wrong attempt at them: `follow`, in edits/strand.py, is a short one to copy. Leave
   `global` lines to the repairs. Raise NotApplicable if the sketch lacks what the edit builds on.
3. Add `"breeze": [hair.breeze]` to EDITS, in search.py, in the order of the steps. A step may list
   several edits, the gentlest first. Every build step needs an entry.
4. Run `python -m pytest tests/course/hints`. test_path.py takes every hint from the starter file
   on, which must give just the lines of stages.toml, and does the same in six other styles. Add a
   wrong attempt to SPOILT, in test_attempts.py.
"""
