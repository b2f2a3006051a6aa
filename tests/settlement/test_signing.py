import base64
import json

import jwt
import pytest
from joserfc import jws
from joserfc.jwk import OKPKey

from settlement import ForgedToken, Signer

# RFC 8037, appendix A
RFC_KEY = {
    "kty": "OKP",
    "crv": "Ed25519",
    "d": "nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A",
    "x": "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo",
}
RFC_THUMBPRINT = "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k"
RFC_TOKEN = (
    "eyJhbGciOiJFZERTQSJ9.RXhhbXBsZSBvZiBFZDI1NTE5IHNpZ25pbmc.hgyY0il_MGCjP0JzlnLWG1PPOt7-09PGcvMg3"
    "AIbQR6dWbhijcNR4ki4iylGjg5BhVsPt9g7sVvpAr_MuM0KAg"
)
NEW_KEY = OKPKey.generate_key("Ed25519").as_dict(private=True)
CLAIMS = {"total": 39805, "currency": "CNY", "note": "冲锋衣"}
HEADER, PAYLOAD, SIGNATURE = Signer([RFC_KEY]).sign(CLAIMS).split(".")


def encoded(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


def test_the_published_key_is_the_rfcs_and_verifies_its_example():
    [published] = Signer([RFC_KEY | {"kid": "ignored"}]).jwks()["keys"]
    assert published == {"kty": "OKP", "crv": "Ed25519", "x": RFC_KEY["x"], "kid": RFC_THUMBPRINT}
    payload = jwt.PyJWS().decode(RFC_TOKEN, jwt.PyJWK(published).key, ["EdDSA"])
    assert payload == b"Example of Ed25519 signing"


def test_pyjwt_verifies_a_token_from_the_jwks_alone():
    signer = Signer([NEW_KEY, RFC_KEY])
    token = signer.sign(CLAIMS)
    header = jwt.get_unverified_header(token)
    assert header == {"alg": "EdDSA", "kid": signer.key_ids[0]}
    key = jwt.PyJWKSet.from_dict(signer.jwks())[header["kid"]]
    assert jwt.decode(token, key, ["EdDSA"]) == CLAIMS


def test_a_token_outlives_rotation_until_its_key_is_dropped():
    token = Signer([RFC_KEY]).sign(CLAIMS | {"exp": 0})
    assert Signer([NEW_KEY, RFC_KEY]).verify(token) == CLAIMS | {"exp": 0}
    with pytest.raises(ForgedToken):
        Signer([NEW_KEY]).verify(token)


def signed_elsewhere(payload, key=RFC_KEY):
    header = {"alg": "Ed25519", "kid": RFC_THUMBPRINT}
    return jws.serialize_compact(header, payload, OKPKey.import_key(key), ["Ed25519"])


def test_the_algorithms_new_name_is_accepted():
    assert Signer([RFC_KEY]).verify(signed_elsewhere(json.dumps(CLAIMS))) == CLAIMS


ODD_HEADERS = [
    *({"alg": alg, "kid": RFC_THUMBPRINT} for alg in ("none", "HS256", "Ed448", None, [], 1)),
    *({"alg": "EdDSA", "kid": kid} for kid in ("other", None, [], {})),
    *({"alg": "EdDSA", "crit": crit} for crit in (1, [[]], ["b64"], "alg")),
    *({}, [], ["alg"], "alg", 1, None, {"alg": "EdDSA", "b64": False}),
]


@pytest.mark.parametrize(
    "token",
    [
        *("", "..", "a.b.c", "价.格.表", "\ud800.a.b", "a" * 200_000),
        f"{HEADER}.{encoded(CLAIMS | {'total': 1})}.{SIGNATURE}",
        f"{HEADER}.{PAYLOAD}.",
        f"{HEADER}.{PAYLOAD}.{SIGNATURE[:-4]}",
        signed_elsewhere(json.dumps(CLAIMS), NEW_KEY),
        signed_elsewhere("[]"),
        RFC_TOKEN,
        *(f"{encoded(header)}.{PAYLOAD}.{SIGNATURE}" for header in ODD_HEADERS),
    ],
    ids=lambda _: "",
)
def test_anything_else_is_forged(token):
    with pytest.raises(ForgedToken):
        Signer([RFC_KEY]).verify(token)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ([], "at least one key"),
        (Signer([RFC_KEY]).jwks()["keys"], "private Ed25519"),
        ([RFC_KEY | {"crv": "X25519"}], "private Ed25519"),
        ([RFC_KEY | {"x": NEW_KEY["x"]}], "does not belong"),
    ],
)
def test_unusable_keys_are_refused(keys, message):
    with pytest.raises(ValueError, match=message):
        Signer(keys)
