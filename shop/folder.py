"""A shop folder, read and validated."""

from dataclasses import dataclass
from pathlib import Path

from shop.files.catalogs import read_catalog
from shop.files.documents import read_yaml
from shop.files.intake import Intake, Progress
from shop.problems import Problem
from shop.profile import Profile
from shop.shop import Shop

DEMO = Path(__file__).with_name("demo")


@dataclass(frozen=True)
class Reading:
    shop: Shop | None  # None if there is any error
    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]  # what was read, left out and assumed
    orders: tuple[object, ...] = ()


def read_folder(
    path: Path, *, encoding: str | None = None, progress: Progress | None = None
) -> Reading:
    intake, shop = Intake(encoding, progress), None
    with intake.noting_errors():
        profile = read_yaml(path / "shop.yaml").parse(Profile)
        products = read_catalog(path / "catalog.csv", profile, intake)
        shop = Shop(
            profile=profile,
            products=products,
        )
    return Reading(
        None if intake.errors else shop,
        tuple(intake.errors),
        tuple(intake.warnings),
        tuple(intake.notes),
    )
