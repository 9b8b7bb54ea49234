import pytest

from engine import RuleError
from engine.rules import LIFE, name_of, parse_rule
from engine.rules.names import NAMED


@pytest.mark.parametrize(
    "text",
    [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "S23B3",
        "23/3",
        "B3/23",
        "3/S23",
        "23/B3",
        " B3 / S32 ",
        "B33/S23",
    ],
)
def test_spellings_of_life(text):
    assert parse_rule(text) == LIFE


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("/2", "B2/S"),
        ("23/", "B/S23"),
        ("B63/S32", "B36/S23"),
        ("highlife", "B36/S23"),
        ("Day and Night", "B3678/S34678"),
        ("Brian\u2019s Brain", "/2/3"),
        ("tlife", "B3/S2-i34q"),
        ("b3_s23-a4ei6", "B3/S23-a4ei6"),
        ("B2CEKAIN/S1C", "B2/S1c"),
        ("b2/s34h", "B2/S34H"),
        ("B13/S012v", "B13/S012V"),
        ("w30", "W30"),
        ("MAPAA/ Aw==", "MAPAA/+Aw"),
        ("B2/S345/4", "345/2/4"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("12/34/3h", "12/34/3H"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5, c2, m1, s34..58, b34..45, nm", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R2,C2,S12,5-9,B7-8,NM", "R2,C2,S5-9,12,B7-8"),
        ("B3/S23History", "LifeHistory"),
        ("b36s23history", "B36/S23History"),
        ("wireworld:t30", "WireWorld:T30,30"),
        ("b2o/s2m34h", "B2o/S2m34H"),
        ("B2pmo3-m/S4-opH", "B23op/S4mH"),
        ("b3s23super", "LifeSuper"),
        ("B36/S23investigator:T9", "B36/S23Investigator:T9,9"),
        ("StateInvestigator", "LifeInvestigator"),
        ("Life | HighLife:T20", "B3/S23|B36/S23:T20,20"),
        ("B3/S23|23/3", "B3/S23"),
        ("B3/S23|B36/S23History", "LifeHistory|B36/S23History"),
        ("MAPAA/ Aw|MAPA /AAw", "MAPAA/+Aw|MAPA+/AAw"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
        ("r2,c0,s2,b3,n@a9189f", "R2,C2,S2,B3,N@A9189F"),
        ("R2,C2,S2,B3,N ", "R2,C2,S2,B3,N+"),
        ("R2,C2,S2,B3,N :T20", "R2,C2,S2,B3,N+:T20,20"),
        ("R3,C2,S2,B3,NL:T4", "R3,C2,S2,B3,NL:T12,12"),
        ("jvn29", "JvN29"),
        ("HUTTON32:p40", "Hutton32:P40,40"),
        ("Life:T0,0", "B3/S23"),
        ("Life:K30,20", "B3/S23:K30,20*"),
        ("B3/S23:T30 35,20", "B3/S23:T30+5,20"),
        ("B3/S23:K31*+1,20", "B3/S23:K31*,20"),
        ("R9,C0,M1,S1..2,B1..2,NM:T5,50", "R9,C0,M1,S1..2,B1..2,NM:T18,50"),
    ],
)
def test_the_canonical_form_parses_back(text, canonical):
    assert str(parse_rule(text)) == canonical
    assert parse_rule(canonical) == parse_rule(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B39/S23", "B39/S23.*8 neighbours"),
        ("", "empty"),
        ("Lief", "Lief"),
        ("B3/S23/x", "B3/S23/x"),
        ("B2x/S", "B2x/S"),
        ("B1k/S", "no letter k"),
        ("B5/S2V", "4 neighbours"),
        ("B2a/S2H", "no letter a"),
        ("B2o/S2", "no letter o"),
        ("B2a/S2V", "do not go with"),
        ("B03/S23Super", "Super rules cannot have B0"),
        ("B3/S23|B03/S23", "cannot have B0"),
        ("B3/S23|/2/3", "one family"),
        ("WireWorld|WireWorld", "one family"),
        ("/2/3|/2/4", "same states"),
        ("B2/S2H|B2/S2", "lattice"),
        ("B2/S|B3/S|B4/S", "exactly two"),
        ("B3/S23|", "not a notation"),
        ("Life|HighLife:T9@sweep", "the same in every generation"),
        ("M0,1,2", "16 numbers"),
        ("M1,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "begin with 0"),
        ("BBM:T9,10", "even width"),
        ("BBM:K10,10", "plain torus"),
        ("R2,C2,S1,B3,N@89", "6 hex digits, not 2"),
        ("R1,C2,S1,B3,NW1111", "9 or 18 hex digits"),
        ("R1,C3,S1,B3,NW111101111,01", "3 hex digits"),
        ("R51,C2,S1,B3,NG", "1 to 50"),
        ("R1,C2,S1,B3,NL:T9,10", "divide by 2"),
        ("R2,C2,S1,B10,N+", "only 9 cells"),
        ("MAPAAAA", "86, 22 or 6"),
        ("W31", "even"),
        ("23/03/4", "B0"),
        ("23/3/257", "256"),
        ("R501,C0,M1,S1..2,B1..2,NM", "500"),
        ("R2,C2,S1,B3,NF", "neighbourhoods"),
        ("R2,C3,S1,B0", "finite grid"),
        ("R2,C2,S1,B3:K30,30", "plane .* or a plain torus"),
        ("B3/S23:S30,20", "square"),
        ("B3/S23:T30+1,20+1", "one pair"),
        ("B3/S23:Q5", "a grid is"),
    ],
)
def test_a_bad_rule_is_refused_with_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        parse_rule(text)


def test_each_name_stands_for_a_canonical_rule():
    for named in NAMED:
        rule = parse_rule(named.name)
        assert (str(rule), name_of(rule)) == (named.notation, named.name)


def test_a_sign_at_the_end_of_a_name_counts():
    names = ("conway--", "Conway++", "conways-game-of-life", "goat_flock")
    notations = ["B3/S2-ei3", "B3/S234c", "B3/S23", "B2in3/S123a"]
    assert list(map(parse_rule, names)) == list(map(parse_rule, notations))
    for unknown, nearest in (("HighLife-", "HighLife"), ("Brains Brain", "Brian's Brain")):
        with pytest.raises(RuleError, match=f"Did you mean {nearest}"):
            parse_rule(unknown)
