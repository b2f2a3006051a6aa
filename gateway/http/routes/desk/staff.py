"""Staff keys, which only the merchant hands out."""

from fastapi import APIRouter
from pydantic import Field

from coordinator.desk.activity_log import Action
from coordinator.desk.staff import Member, Name
from gateway.http.auth import MERCHANT_ONLY, ServicesDep
from shop.frozen import Frozen

router = APIRouter(dependencies=MERCHANT_ONLY)


class NewStaffMember(Frozen):
    name: Name


class StaffKey(NewStaffMember):
    key: str = Field(description="Shown only this once.")


@router.get("/v1/staff")
async def list_staff(services: ServicesDep) -> list[Member]:
    return await services.desk.staff.members()


@router.post("/v1/staff", status_code=201)
async def add_staff(body: NewStaffMember, services: ServicesDep) -> StaffKey:
    return StaffKey(name=body.name, key=await services.desk.staff.add(body.name))


@router.delete("/v1/staff/{name:path}", status_code=204)
async def revoke_staff(name: str, services: ServicesDep) -> None:
    await services.desk.staff.revoke(name)


@router.get("/v1/desk/journal")
async def read_journal(services: ServicesDep) -> list[Action]:
    """The latest actions outside conversations, newest first."""
    return await services.desk.activity_log.latest()
