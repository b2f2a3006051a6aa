"""Hosted stores, which never call our order routes: we place their orders, and follow them."""


class BadSignature(Exception):
    def __init__(self) -> None:
        super().__init__("the store's signature is missing, wrong or out of date")
