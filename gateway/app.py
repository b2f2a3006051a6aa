"""The HTTP application."""

import asyncio
import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import structlog
from fastapi import FastAPI

from gateway import problems
from gateway.bodies import CheckedBodies
from gateway.logs import configure_logs
from gateway.routes import (
    buyers,
    compliance,
    conversations,
    desk,
    health,
    orders,
    products,
    quotes,
    shop,
)
from gateway.settings import Settings
from gateway.wiring import Services, open_services
from shop.clock import Clock, system_clock

ROUTERS = (
    conversations.router,
    quotes.router,
    orders.router,
    products.router,
    shop.router,
    buyers.router,
    compliance.router,
    desk.router,
    health.router,
)


def create_app(settings: Settings, clock: Clock = system_clock) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Services]]:
        async with open_services(settings, clock) as services, asyncio.TaskGroup() as group:
            services.warm_up()
            loops = [group.create_task(loop()) for loop in services.loops]
            gc.freeze()  # so that no collection stalls a turn to walk the catalogue and modules
            structlog.get_logger().info("worker ready", pid=os.getpid())
            yield {"services": services}
            for loop in loops:
                loop.cancel()

    app = FastAPI(
        title="Zhanggui",
        version=version("zhanggui"),
        lifespan=lifespan,
        docs_url=None,  # those pages load scripts from other hosts
        redoc_url=None,
        responses={"4XX": {"model": problems.ProblemDetails, "description": "Problem details"}},
    )
    for router in ROUTERS:
        app.include_router(router)
    problems.install(app)
    app.add_middleware(CheckedBodies)
    return app


def worker() -> FastAPI:
    """What each of uvicorn's processes runs. `zhanggui serve` hands its flags down by name."""
    configure_logs()
    return create_app(Settings())
