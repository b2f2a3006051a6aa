"""Staff keys, which only the merchant hands out."""

from fastapi import APIRouter
from pydantic import Field

from coordinator.desk.activity_log import Activity
from coordinator.desk.staff import Member, Name
from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import DeskDep
from shop.frozen import Frozen

router = APIRouter(dependencies=MERCHANT_ONLY)


class NewStaffMember(Frozen):
    name: Name


class StaffKey(NewStaffMember):
    key: str = Field(description="Shown only this once.")


@router.get("/v1/staff")
async def list_staff(desk: DeskDep) -> list[Member]:
    return await desk.staff.members()


@router.post("/v1/staff", status_code=201)
async def add_staff(body: NewStaffMember, desk: DeskDep) -> StaffKey:
    return StaffKey(name=body.name, key=await desk.staff.add(body.name))


@router.delete("/v1/staff/{name:path}", status_code=204)
async def revoke_staff(name: str, desk: DeskDep) -> None:
    await desk.staff.revoke(name)


@router.get("/v1/desk/journal")
async def read_journal(desk: DeskDep) -> list[Activity]:
    """The latest actions outside conversations, newest first."""
    return await desk.activity_log.latest()
