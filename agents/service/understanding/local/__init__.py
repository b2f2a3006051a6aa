"""The local reader: entities, clauses, the classifier and a few cue words."""
