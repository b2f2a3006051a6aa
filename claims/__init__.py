"""Price protection and carrier claims: one state machine, its drills and its rollout."""
