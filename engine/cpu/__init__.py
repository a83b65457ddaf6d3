"""The CPUs.

levels    what each level does with a `Sight`, and how often it calls and catches
moves     what the levels share
hard      the hard level's evaluation; `weights` holds what scripts/tune_cpu.py found for it
pilot     when the CPUs of a live game move
simulate  CPUs against each other, with no clock
"""
