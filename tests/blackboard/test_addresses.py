"""Every kind of Redis URL reaches the server, user and database that it names."""

import re
import subprocess

import pytest
import redis

from blackboard.opening import open_store
from blackboard.redis.url import parse_sentinel_url
from blackboard.store import StoreUnavailable
from tests.support.programs import free_port, program, redis_server


async def stamp(folder, url):
    """Opening a store writes its format."""
    await (await open_store(folder, url)).close()


@pytest.mark.parametrize(
    ("options", "credentials"),
    [
        (["--requirepass", "p@ss"], ":p%40ss"),
        (
            ["--requirepass", "other", "--user", "shop", "on", ">p@ss", "~*", "&*", "+@all"],
            "shop:p%40ss",
        ),
    ],
)
async def test_a_password_and_a_database(tmp_path, options, credentials):
    with redis_server(tmp_path, *options) as server:
        url = f"redis://{credentials}@127.0.0.1:{server.port}/3"
        await stamp(tmp_path, url)
        with redis.Redis.from_url(url) as client:
            assert list(client.info("keyspace")) == ["db3"]
        with pytest.raises(StoreUnavailable, match="password"):
            await stamp(tmp_path, url.replace("p%40ss", "wrong"))


def certify(folder):
    make = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=redis"
    command = [program("openssl"), *make.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


async def test_tls_with_the_authority_that_the_url_names(tmp_path):
    certify(tmp_path)
    port = free_port()
    tls = f"--tls-port {port} --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no"
    with redis_server(tmp_path, *tls.split()) as server:
        url = f"rediss://127.0.0.1:{port}"
        with pytest.raises(StoreUnavailable, match="certificate"):
            await stamp(tmp_path, url)
        await stamp(tmp_path, f"{url}?ssl_ca_certs={tmp_path}/cert.pem")
        assert server.client.dbsize() == 1


@pytest.mark.parametrize(
    ("rights", "missing"),
    [
        ("~* +@all", "the channels `&zg:*`"),
        ("~other:* &* +@all", "the keys `~zg:*`"),
        ("~* &* +@all -@dangerous", "the command `+info`"),
        ("~* &* +@all -@scripting", "the command `+eval`"),
        ("~* &* +@all -zadd -subscribe", "the commands `+zadd +subscribe`"),
    ],
)
async def test_a_missing_right_is_named_at_start_up(
    tmp_path, redis_url, shared_redis, rights, missing
):
    shared_redis.client.execute_command(*f"ACL SETUSER shop reset on >secret {rights}".split())
    with pytest.raises(StoreUnavailable, match=re.escape(missing)):
        await stamp(tmp_path, redis_url.replace("//", "//shop:secret@"))
    assert shared_redis.client.dbsize() == 0


def test_a_sentinel_url_keeps_the_masters_password_apart_from_the_sentinels():
    url = "rediss+sentinel://shop:p%40ss@a:1,[::1]:2,c/main/3?sentinel_password=s&ssl_ca_certs=ca"
    assert parse_sentinel_url(url) == (
        [("a", 1), ("::1", 2), ("c", 26379)],
        "main",
        {"username": "shop", "password": "p@ss", "db": 3, "ssl": True, "ssl_ca_certs": "ca"},
        {"username": None, "password": "s", "ssl": True, "ssl_ca_certs": "ca"},
        "a:1,[::1]:2,c/main/3",
    )


@pytest.mark.parametrize(
    "rest", ["a:1", "a:1/", "a:1,/main", "a:x/main", "a:1/main/x", ":pa/ss@a/m"]
)
def test_a_malformed_sentinel_url_is_refused(rest):
    with pytest.raises(ValueError, match=r"^write it as redis\+sentinel"):
        parse_sentinel_url(f"redis+sentinel://{rest}")
