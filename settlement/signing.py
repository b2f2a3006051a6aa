"""Ed25519 signatures that any JOSE library can check from the published keys."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import KeySet, OKPKey
from joserfc.util import json_b64encode, urlsafe_b64encode
from pydantic_core import to_json


class ForgedToken(ValueError):
    """The token is malformed, or none of our keys signed it."""


class _Registry(jws.JWSRegistry):
    """RFC 9864 renames EdDSA to Ed25519, and joserfc warns of it; PyJWT knows only the old name."""

    def get_alg(self, name: str) -> Any:
        return super().get_alg("Ed25519" if name == "EdDSA" else name)


class Signer:
    """Signs with the first key and verifies with any, so that rotation voids no live quote."""

    def __init__(self, keys: Sequence[Mapping[str, Any]]) -> None:
        if not keys:
            raise ValueError("a signer needs at least one key")
        self._keys = [_import(key) for key in keys]
        self._key_set = KeySet(list(self._keys))
        self._registry = _Registry(algorithms=["Ed25519"])
        self.key_ids: tuple[str, ...] = tuple(key.thumbprint() for key in self._keys)
        self._header = json_b64encode({"alg": "EdDSA", "kid": self.key_ids[0]})
        self._private: Any = self._keys[0].get_op_key("sign")

    def sign(self, claims: Mapping[str, Any]) -> str:
        # `jws.serialize_compact` would check the key and encode the header again for every quote.
        signed = self._header + b"." + urlsafe_b64encode(to_json(dict(claims)))
        return (signed + b"." + urlsafe_b64encode(self._private.sign(signed))).decode()

    def verify(self, token: str) -> dict[str, Any]:
        """Return the signed claims, or raise ForgedToken. The caller must check `exp`."""
        try:
            signed = jws.deserialize_compact(token, self._key_set, registry=self._registry)
            claims = json.loads(signed.payload)
        except (JoseError, ValueError, TypeError, RecursionError) as error:
            raise ForgedToken("the token is malformed or wrongly signed") from error
        if not isinstance(claims, dict):
            raise ForgedToken("the token holds no claims")
        return claims

    def jwks(self) -> dict[str, Any]:
        return {"keys": [key.as_dict(private=False) for key in self._keys]}


def _import(jwk: Mapping[str, Any]) -> OKPKey:
    if jwk.get("crv") != "Ed25519" or not {"d", "x"} <= jwk.keys():
        raise ValueError("a signing key must be a private Ed25519 JWK")
    key = OKPKey.import_key({name: jwk[name] for name in ("crv", "x", "d")} | {"kty": "OKP"})
    if OKPKey.import_key(key.as_pem(private=False)).thumbprint() != key.thumbprint():
        raise ValueError("a signing key's x does not belong to its d")
    key.ensure_kid()
    return key
