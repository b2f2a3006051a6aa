"""Why an action on a claim is refused. A refusal changes nothing."""


class UnknownClaim(Exception):
    def __init__(self) -> None:
        super().__init__("no claim has this id")


class ClaimHasMoved(Exception):
    """The action does not fit the claim as it now stands."""


class NothingToClaim(Exception):
    """The order gives no ground for this kind of claim."""


class BadDecision(Exception):
    """Something that staff entered cannot be right."""


class ForgedReceipt(Exception):
    pass


class BadReceipt(Exception):
    pass
