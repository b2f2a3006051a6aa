"""Short ways to write settlement documents."""


def line(name, price, **more):
    return {"id": name, "unit_price": price, "tags": [name]} | more


def promotion(name, kind="off", value=None, start=0, layer="first", **more):
    if kind in ("off", "percent", "every"):
        more = {"tiers": [{"from": start, "value": value}]} | more
    elif value is not None:
        more["value"] = value
    return {"id": name, "layer": layer, "kind": kind} | more


def document(lines, *promotions, **more):
    layers = [{"id": "first"}, {"id": "second"}, {"id": "last", "basis": "remaining"}]
    return {"currency": "CNY", "lines": lines, "layers": layers, "promotions": promotions} | more
