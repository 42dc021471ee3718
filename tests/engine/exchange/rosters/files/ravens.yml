warband: Gallows Ravens (Mercenaries of Reikland)
gc: 35
shards: 2
equipment: 2x Dagger, Lantern
objective: ""

heros:
  - hero: Éloïse Voss (Captain) [24XP]
    stats: M4, WS5, BS4, S3, T3, W1, I4, A1, Ld8, Sv6+
    weapons: Dagger, Sword, Long Bow
    armour: Light Armor
    rules: Leader
    skilllists: Combat, Shooting, Academic, Strenght, Speed

  - hero: Old Hesk (Champion) [11XP]
    stats: M3, WS4, BS3, S3, T3, W1, I3, A1, Ld7, Sv-
    weapons: Dagger, Hammer
    armour:
    rules: Step Aside
    injuries: Leg Wound

henchmen:
  - group: The Hanged Men (3 Swordsmen) [1XP]
    stats: M4, WS4, BS3, S3, T3, W1, I3, A1, Ld7, Sv-
    weapons: Dagger, Sword
