"""Things for a learner to do: ask why, tune, compare, sketch, and be tested."""
