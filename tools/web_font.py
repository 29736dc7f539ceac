"""Remakes the web page's font for formulas from ziamath's: `python tools/web_font.py STIXTwoMath-Regular.ttf`.

It needs fontTools and brotli. The font is compressed, and mended where Chromium would draw it wrongly.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

OUTPUT = Path(__file__).resolve().parent.parent / "resources/web/STIXTwoMath.woff2"
PRIMES = "′″‴⁗"


def lower_primes(font: TTFont) -> None:
    """A prime is set as an exponent, so it needs the glyph that is not raised already. Chromium never picks that."""
    for table in font["cmap"].tables:
        for code in set(map(ord, PRIMES)) & set(table.cmap):
            table.cmap[code] = script_form(font, table.cmap[code])


def script_form(font: TTFont, glyph: str) -> str:
    substitutions = font["GSUB"].table
    feature = next(each.Feature for each in substitutions.FeatureList.FeatureRecord if each.FeatureTag == "ssty")
    for index in feature.LookupListIndex:
        for table in substitutions.LookupList.Lookup[index].SubTable:
            alternates = getattr(table, "ExtSubTable", table).alternates
            if glyph in alternates:
                return alternates[glyph][0]
    return glyph


def let_arrows_grow(font: TTFont) -> None:
    """Chromium refuses to build a long sign from parts whose joints are shorter than the font's least overlap."""
    variants = font["MATH"].table.MathVariants
    least = variants.MinConnectorOverlap
    for construction in [*variants.HorizGlyphConstruction, *variants.VertGlyphConstruction]:
        for part in construction.GlyphAssembly.PartRecords if construction.GlyphAssembly else ():
            part.StartConnectorLength = max(part.StartConnectorLength, least)
            part.EndConnectorLength = max(part.EndConnectorLength, least)


def let_tildes_grow(font: TTFont) -> None:
    """The wide forms belong to the combining tilde, and Chromium widens only the spacing one."""
    variants, names = font["MATH"].table.MathVariants, font.getBestCmap()
    constructions = dict(zip(variants.HorizGlyphCoverage.glyphs, variants.HorizGlyphConstruction, strict=True))
    constructions[names[ord("˜")]] = constructions[names[0x303]]
    variants.HorizGlyphCoverage.glyphs = sorted(constructions, key=font.getGlyphID)
    variants.HorizGlyphConstruction = [constructions[name] for name in variants.HorizGlyphCoverage.glyphs]
    variants.HorizGlyphCount = len(constructions)


def main(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    lower_primes(font)
    let_arrows_grow(font)
    let_tildes_grow(font)
    options = subset.Options(layout_features=["ssty", "ss01", "kern", "dtls", "flac"], name_IDs=["*"], hinting=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(OUTPUT)


if __name__ == "__main__":
    main(sys.argv[1])
