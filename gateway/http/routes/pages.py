"""The widget's script, the standalone chat page, and a real shop's preview."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from gateway.http.dependencies import ShopsDep
from gateway.web.pages import WEB, page

router = APIRouter(include_in_schema=False)
preview = APIRouter(include_in_schema=False)  # the demo shop has its storefront instead


@router.get("/widget.js")
async def widget_script() -> Response:
    return FileResponse(WEB / "widget/loader.js", headers={"Cache-Control": "max-age=300"})


@router.get("/chat")
async def chat_page(
    shops: ShopsDep,
    language: str | None = None,
    product_id: Annotated[str, Query(max_length=255)] = "",
) -> Response:
    return page(
        "chat", shops.current.in_language(language).profile, language, product_id=product_id
    )


@preview.get("/")
async def preview_page(request: Request, shops: ShopsDep, language: str | None = None) -> Response:
    profile = shops.current.in_language(language).profile
    return page("preview", profile, language, server=request.base_url)
