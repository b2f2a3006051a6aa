"""The HTTP application."""

import asyncio
import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import structlog
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from coordinator.effects import restart_on_error
from gateway.http import errors
from gateway.http.body_limits import BodyLimits
from gateway.http.headers import BrowserHeaders
from gateway.http.load_shedding import LoadShedder
from gateway.http.routes import (
    buyers,
    channels,
    claims,
    compliance,
    conversations,
    demo,
    desk,
    editing,
    experiments,
    health,
    orders,
    pages,
    photos,
    products,
    quotes,
    shop,
)
from gateway.logs import configure_logs
from gateway.settings import Settings
from gateway.web.pages import WEB
from gateway.wiring import Services, open_services
from shop.clock import Clock, system_clock

ROUTERS = (
    conversations.router,
    quotes.router,
    orders.router,
    products.router,
    shop.router,
    buyers.router,
    buyers.guests_router,
    photos.router,
    channels.router,
    compliance.router,
    desk.router,
    editing.router,
    claims.router,
    experiments.router,
    health.router,
    conversations.greeting_router,
    pages.router,
)


def create_app(settings: Settings, clock: Clock = system_clock) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Services]]:
        async with open_services(settings, clock) as services, asyncio.TaskGroup() as group:
            services.warm_up()
            loops = [group.create_task(restart_on_error(loop)) for loop in services.loops]
            services.feeds.close_on_signals()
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
        telemetry={"tracing": False, "metrics": False, "logs": False},  # errors may quote shoppers
        responses=errors.RESPONSES,
    )
    for router in ROUTERS:
        app.include_router(router)
    app.include_router(demo.router if settings.serves_demo else pages.preview)
    if settings.bridge:
        from gateway.http.routes import stores

        app.include_router(stores.router)
    app.mount("/static", StaticFiles(directory=WEB))
    errors.install(app)
    app.add_middleware(LoadShedder, at_once=settings.turns_at_once)
    app.add_middleware(BodyLimits)
    app.add_middleware(BrowserHeaders, origins=_allowed_origins)
    return app


def _allowed_origins(scope: Scope) -> tuple[str, ...]:
    services: Services = scope["state"]["services"]
    return *services.settings.allowed_origins, *services.shops.current.profile.sites


def worker() -> FastAPI:
    """Build the app in a worker process. `zhanggui serve` passes its flags in the environment."""
    configure_logs()
    return create_app(Settings())
