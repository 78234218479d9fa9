"""Line breaks and marks as people type them, through the shipped models."""

import pytest


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Shelters are open in:\nBaytown\nBrookshire\nKaty", ["Baytown", "Brookshire", "Katy"]),
        ("Albergues abiertos:\tPuerto Montt\tViña del Mar", ["Puerto Montt", "Viña del Mar"]),
        ("Severe flooding in Gal\xadveston", ["Gal\xadveston"]),
        ("𝗚𝗿𝗮𝘃𝗲𝘀 𝗶𝗻𝘂𝗻𝗱𝗮𝗰𝗶𝗼𝗻𝗲𝘀 en 𝗠𝗮𝗿 𝗱𝗲𝗹 𝗣𝗹𝗮𝘁𝗮", ["𝗠𝗮𝗿 𝗱𝗲𝗹 𝗣𝗹𝗮𝘁𝗮"]),
        ("Flooding in Winston–Salem today", ["Winston–Salem"]),
        ("Lean esto por favor eltiempo.com/colombia/cali/...", []),
        ("Temporal en Platja d´Aro", ["Platja d´Aro"]),
        ("Fuerte tormenta\nRosario sin luz", ["Rosario"]),
        ("Accidente en la Calle 80 Y Avenida Boyacá", ["Calle 80", "Avenida Boyacá"]),
    ],
)
def test_places_keep_their_bounds(geoparser, text, names):
    assert [place.text for place in geoparser.locate([text])[0].places] == names
