"""The server CPU of a price turn on Redis, as a multiple of the bare route's."""

from statistics import median

from benchmarks.rig import cpu_per_call, post_message, scratch_redis, serving_app
from tests.servers import Api, bearer, serving

ROUNDS, TURNS = 5, 600


def price_turn_cpu(api: Api) -> float:
    """Each turn is a member's first in a conversation, so that a new quote is signed."""
    chats = [api.open_chat(product_id="SKU_88921", buyer_id="member") for _ in range(TURNS)]

    def ask(number: int) -> None:
        chat = chats[number]
        turn = post_message(api, chat["id"], "这件多少钱", headers=bearer(chat["token"]))
        assert turn["quote"]["total"] == 39805

    return cpu_per_call(api.process.pid, ask, TURNS)


def main() -> None:
    with (
        scratch_redis() as (folder, redis),
        serving(folder, redis_url=redis.url) as api,
        serving_app("benchmarks.bare:app", REDIS_URL=redis.url) as (bare, bare_pid),
    ):
        del api.headers["Connection"]
        api.put("/v1/buyers/member", json={"tags": ["88vip"]}).raise_for_status()
        rounds = [
            (
                cpu_per_call(
                    bare_pid, lambda n: post_message(bare, str(n), "这件多少钱"), 3 * TURNS
                ),
                price_turn_cpu(api),
            )
            for _ in range(1 + ROUNDS)
        ][1:]  # the first warms both up
    ratios = [turn / base for base, turn in rounds]
    print(f"bare route  {median(base for base, _ in rounds) * 1e6:6.0f} µs")
    print(f"price turn  {median(turn for _, turn in rounds) * 1e6:6.0f} µs")
    print(f"multiple    {median(ratios):6.2f}  ({min(ratios):.2f} to {max(ratios):.2f}; limit 4)")


if __name__ == "__main__":
    main()
