import asyncio
import contextlib
import time

import jwt
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from proxy.bedrock import keys, limits, tokens
from proxy.bedrock.keys import Expired, KeyCache, KeysUnavailable, Untrusted
from proxy.bedrock.tokens import Token
from tests.bedrock.fakes import Issuer, in_loop, until

KEY = tokens.new_key()
FIRST, SECOND, IMPOSTOR = Issuer("first"), Issuer("second"), Issuer("first")


def token(issuer=FIRST, **changes):
    return Token.parse(issuer.token(KEY, **changes))


class Service:
    def __init__(self):
        self.answer = {"keys": [{"kty": "EC", "kid": "other"}, FIRST.jwk]}
        self.fetches = 0

    async def about(self, request):
        self.fetches += 1
        return web.json_response({"issuer": FIRST.keys.issuer, "jwks_uri": f"{self.url}keys"})

    async def keys(self, request):
        return web.json_response(self.answer, status=200 if self.answer else 503)


@contextlib.asynccontextmanager
async def service():
    state, app = Service(), web.Application()
    app.add_routes([web.get("/.well-known/openid-configuration", state.about), web.get("/keys", state.keys)])
    async with Server(app, host="127.0.0.1") as server:
        state.url = str(server.make_url("/"))
        yield state


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(keys, "_WAIT_SECONDS", 30)
    monkeypatch.setattr(keys, "_GAP_SECONDS", 0)


def test_a_token_is_good_until_its_expiry_plus_the_skew():
    FIRST.keys.verify(token(exp=int(time.time()) - 5))
    with pytest.raises(Expired):
        FIRST.keys.verify(token(exp=int(time.time()) - limits.CLOCK_SKEW_SECONDS - 5))


@pytest.mark.parametrize(
    "make",
    [
        lambda: token(aud="api://another"),
        lambda: token(aud=None),
        lambda: token(iss="https://issuer.test"),
        lambda: token(exp=None),
        lambda: token(nbf=int(time.time()) + 3600),
        lambda: token(IMPOSTOR),
        lambda: token(SECOND),
        lambda: Token.parse(tokens.sign(token().claims, KEY)),
        lambda: Token.parse(jwt.encode(dict(token().claims), None, "none", {"kid": "first"})),
        lambda: Token.parse(jwt.encode(dict(token().claims), FIRST.jwk["n"], "HS256", {"kid": "first"})),
    ],
)
def test_any_other_token_is_untrusted(make):
    with pytest.raises(Untrusted):
        FIRST.keys.verify(make())


@in_loop
async def test_keys_are_fetched_once_for_many_logins():
    async with service() as state:
        cache = KeyCache(state.url)
        await asyncio.gather(*(cache.verify(token()) for _ in range(20)))
        await cache.verify(token())
        assert state.fetches == 1


@in_loop
async def test_a_new_key_is_fetched_at_once_but_made_up_ones_are_rationed():
    async with service() as state:
        cache = KeyCache(state.url)
        await cache.verify(token())
        state.answer = {"keys": [SECOND.jwk]}
        await cache.verify(token(SECOND))
        for _ in range(5):
            with pytest.raises(Untrusted):
                await cache.verify(token(FIRST))
        assert state.fetches == 2


@in_loop
async def test_an_outage_keeps_the_old_keys_and_is_logged_once(monkeypatch, caplog):
    monkeypatch.setattr(keys, "_REFRESH_SECONDS", 0.01)
    monkeypatch.setattr(keys, "_RETRY_SECONDS", 0.01)
    async with service() as state:
        cache = KeyCache(state.url)
        await cache.verify(token())
        state.answer, before = None, state.fetches
        await until(lambda: state.fetches > before + 3)
        await cache.verify(token())
        cache.close()
    assert caplog.text.count("Cannot fetch the sign-in keys") == 1


@in_loop
async def test_without_keys_a_login_is_refused_until_the_service_is_back():
    async with service() as state:
        good, state.answer = state.answer, None
        cache = KeyCache(state.url)
        with pytest.raises(KeysUnavailable):
            await cache.verify(token())
        state.answer = good
        await cache.verify(token())


@pytest.mark.parametrize(
    "answer",
    [
        ["keys"],
        {"keys": []},
        {"keys": [7]},
        {"keys": [{"kty": "RSA", "kid": "a"}]},
        {"keys": [FIRST.jwk], "padding": "x" * limits.KEY_DOCUMENT_BYTES},
    ],
)
@in_loop
async def test_a_senseless_answer_is_one_clear_error(answer):
    async with service() as state:
        state.answer = answer
        with pytest.raises(KeysUnavailable, match=state.url):
            await keys.fetch(state.url)
