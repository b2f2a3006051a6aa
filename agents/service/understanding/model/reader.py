"""Gathers what the model needs, asks it once, and checks what it returns."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field, ValidationError

from agents.agent import Turn
from agents.commands import Command
from agents.model import Model
from agents.service.understanding.model import prompt
from agents.service.understanding.model.contacts import hide_contacts
from agents.service.understanding.model.grounding import Grounds, Unfounded, grounded
from agents.service.understanding.state import DialogueState, ReadingContext
from shop.ledger import Ledger

_MAX_TOKENS = 800
_MAX_TEXT_LENGTH = 2000


class _CommandList(BaseModel):
    commands: list[Command] = Field(min_length=1, max_length=12)


@dataclass(frozen=True)
class ModelReader:
    model: Model
    ledger: Ledger
    history: Callable[[str], Awaitable[Mapping[str, Sequence[str]]]]  # of a conversation

    async def read(
        self,
        messages: Sequence[str],
        named: Sequence[str],
        state: DialogueState,
        context: ReadingContext,
        turn: Turn,
        model_name: str | None,
    ) -> tuple[list[Command], prompt.Facts] | None:
        """Return the commands and the facts that they may cite, or None if the model fails.

        `named` are the products that the local reader found in the messages.
        """
        if self.model.breaker.open:
            turn.fallback = "breaker_open"
            return None
        text, shop = "\n".join(messages)[-_MAX_TEXT_LENGTH:], context.shop
        system, shared = prompt.system_prompt(shop, turn.now)
        products = prompt.candidates(text, named, state, context)
        ids = [product.id for product in products]
        focus = [state.focus.product_id] if state.focus else []
        subjects = [
            *focus,
            *named[:2],
            *(() if focus else state.shown),
            *ids[len(state.in_view()) :][:1],
        ]
        facts = prompt.relevant_facts(text, subjects, shared, context)
        balances = await self.ledger.read(shop, ids, (), None)
        history = await self.history(turn.conversation_id)
        hidden = hide_contacts(text, [order.label for order in context.orders], state)
        user = prompt.user_prompt([hidden.text], state, context, products, balances, facts, history)
        reply = await self.model.ask(
            turn, system, user, json=True, model=model_name, max_tokens=_MAX_TOKENS
        )
        if reply is None:
            return None
        facts |= shared
        grounds = Grounds(text, ids, facts, context, hidden)
        try:
            commands = _CommandList.model_validate_json(
                reply[reply.find("{") : reply.rfind("}") + 1]
            ).commands
            return [grounded(command, grounds) for command in commands], facts
        except ValidationError:
            turn.fallback = "malformed"
            turn.notes.append("model: its reading was no list of commands")
        except Unfounded as what:
            turn.fallback = "unfounded"
            turn.notes.append(f"model: its reading made up {what}")
        return None
