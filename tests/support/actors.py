"""An invented actor, as Foundry VTT's Chronicles of Darkness system would export it."""

import json


def rated(**dots):
    return {name: {"value": value} for name, value in dots.items()}


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def effect(path, value, **more):
    return {"effects": [{"name": path, "value": value, **more}], "effectsActive": True}


def actor(*items, **system):
    usual = {
        "characterType": "Mortal",
        "attributes_mental": rated(intelligence=2, wits=3, resolve=2),
        "attributes_physical": rated(strength=3, dexterity=4, stamina=2),
        "attributes_social": rated(presence=1, manipulation=2, composure=3),
        "skills_physical": {"drive": {"value": 3, "specialties": ["Vans", ""]}, "brawl": {"value": 0}},
        "skills_social": rated(animalKen=1),
        "health": {"max": 5, "value": 5, "lethal": 5, "aggravated": 5},
        "willpower": {"value": 5, "max": 9},
    }
    return json.dumps({"name": "Edda Voss", "type": "character", "system": usual | system, "items": items})
