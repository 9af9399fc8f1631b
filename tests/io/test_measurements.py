import gzip

import numpy as np
import pandas as pd
import pytest

import gaugeviz as gv

CLEAN = "sequence,value\nNAN,1.5\nACD,-2\nNCD,1234.5\n"


def pairs(measurements):
    return list(zip(measurements.sequences, measurements.values.tolist(), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n").lower(),
        CLEAN.replace(",", "\t"),
        "sep=;\nSequence ; Value\nNAN;1,5\nACD;−2\nNCD;1.234,5\n",
        'Sequence,run 2\n# a "comment\n\n' + CLEAN.replace("ACD", ",\n\n# note\nACD"),
        "peptide      binding\nNAN   1.5\nACD    -2\nNCD 1234.5\n",
        'My screen, 2024\n\nmolecule,signal,\nNAN,1.5,\nACD,-2,\nNCD,"1,234.5",\n',
        '"x","y"\n"1","NAN",1.5\n"2","ACD",-2\n"3","NCD",1234.5\n',
        "#seq|score\nNAN|1.5\n#seq|score\nACD|-2\nNCD|1234.5",
    ],
)
def test_a_table_as_people_save_it(write, text):
    assert pairs(gv.read_measurements(write(text))) == [("NAN", 1.5), ("ACD", -2), ("NCD", 1234.5)]


def test_gzip_excel_and_data_frames(write, tmp_path):
    table = pd.DataFrame({"x": ["0011", "0100"], "y": [1.0, 2.0]})
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Notes": ["see the next sheet"]}).to_excel(book, sheet_name="read me")
        table.to_excel(book, sheet_name="data", startrow=2)
    packed = write(gzip.compress(table.to_csv(index=False).encode()), "a.csv.gz")
    for source in (table, table.set_index("x"), packed, tmp_path / "book.xlsx"):
        assert pairs(gv.read_measurements(source)) == [("0011", 1), ("0100", 2)]


@pytest.mark.parametrize(
    ("column", "names"),
    [
        ("mutant", ["WT", "N1Q", "N1Q:I2L", "I2*", "I2del", "N1_I2insA"]),
        ("aa_substitutions", ["", "n1q", "I2L N1Q", "I2*", "I2-", "-2aK"]),
        (
            "hgvs_pro",
            ["p.=", "p.Asn1Gln", "p.[Ile2Leu;Asn1Gln]", "p.Ile2Ter", "p.Ile2del", "p.Ile2dup"],
        ),
        (
            "hgvs_pro",
            [
                "p.Ile2=",
                "NP_1.1:p.(Asn1Gln)",
                "p.[Asn1Gln;Ile2Leu]",
                "p.Ile2*",
                "p.Asn1_Ile2del",
                "p.Asn1delinsAlaAla",
            ],
        ),
    ],
)
def test_variant_names(write, column, names):
    rows = [f"urn#{k},{name},{k}" for k, name in enumerate(names)] + [f"urn#9,{names[1]},NA"]
    read = gv.read_measurements(write("\n".join([f"accession,{column},score", *rows])))
    assert pairs(read) == [("NI", 0), ("QI", 1), ("QL", 2)]
    assert (read.wild_type, read.positions) == ("NI", (1, 2))
    assert read.report.rows.reason.to_dict() == {
        5: "stop",
        6: "deletion",
        7: "insertion",
        8: "missing score",
    }
    assert "stop: 1" in repr(read)


def test_nucleotide_names_and_insertion_codes(write):
    read = gv.read_measurements(
        write("hgvs_nt,hgvs_pro,score\nc.[3A>G;1C>T],NA,1\nc.=,NA,2"), wild_type="cga"
    )
    assert pairs(read) == [("TGG", 1), ("CGA", 2)]
    read = gv.read_measurements(
        write("mutant,y\nE214aK,1\nD215G R214L,2\nA-13C,3"), wild_type_value=0
    )
    assert read.positions == (-13, 214, "214a", 215)
    assert pairs(read)[::3] == [("ARKD", 1), ("ARED", 0)]


def test_dimsum_fields_that_are_empty_between_spaces(write):
    text = "nt_seq aa_seq WT extra fitness sigma\n MKV* TRUE 7 0 0.1\n MRV*   1 0\n"
    text += " M*V*   2 0.3\n MKA*  7  0.3\n MKC*   3 0.3\n"
    read = gv.read_measurements(write(text, "a.txt"))
    assert pairs(read) == [("MKV", 0), ("MRV", 1), ("MKC", 3)]
    assert (read.wild_type, read.errors.tolist()) == ("MKV", [0.1, 0.2, 0.3])
    assert read.report.counts == {"stop": 1, "missing score": 1}


def test_names_beside_sequences_give_the_numbering(write):
    read = gv.read_measurements(
        write("mutant,mutated_sequence,DMS_score\nK11R,MRV,1\nM10A:V12A,AKA,2\nK11R,MRV,3")
    )
    assert (read.wild_type, read.positions) == ("MKV", (10, 11, 12))
    assert (read.report.repeats, read.report.wild_type_rows) == (1, 0)


def test_names_in_three_columns_and_names_that_are_no_substitution(write):
    read = gv.read_measurements(write("id,site,wildtype,mutant,effect\n#a,1,A,C,1\n#b,2,G,D,2"))
    assert pairs(read) == [("CG", 1), ("AD", 2)]
    read = gv.read_measurements(
        write("mutant,y\nR97A,1\nR97WT,2\np.Arg97fs,3\nR97RG,4\np.?,5\nc.88+1G>A,6")
    )
    assert pairs(read) == [("A", 1), ("R", 2)]
    assert len(read.report.rows) == 4


def test_counts_per_bin(write):
    read = gv.read_measurements(write("ct_10,ct_0,ct_2,x\n1,3,0,AC\n0,0,0,AA\n0,0,2,CC"))
    assert pairs(read) == [("AC", 0.5), ("CC", 1)]
    assert np.array_equal(read.counts, [[3, 0, 1], [0, 2, 0]])


PARENTS = "func_score,aa_substitutions,condition\n1,P681R,one\n2,H681R,two\n3,,two\n"


def test_one_parent_can_be_selected(write):
    read = gv.read_measurements(write(PARENTS), where={"Condition": "two"})
    assert pairs(read) == [("R", 2), ("H", 3)]
    assert read.report.counts == {"not selected": 1}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (PARENTS, {}, r"Rows 2 and 3 have two different parents.*where=\{'condition': 'one'\}"),
        ("mutant;linear;log\nG126A;1;0\nN127A;2;1", {}, r"\['linear', 'log'\].*value="),
        (
            "mutant,y\nG126A,1\nN127A,2",
            {"wild_type": "GNI"},
            r"Row 2 .*offset of 125.*range\(126, 129\)",
        ),
        ("mutant,mutated_sequence,y\nK2R,MRV,1\nK2A,MAA,1", {}, "two different parents"),
        ("mutant,y\nG1A,1\nG1C,1\noops,2", {}, "Row 4: 'oops'"),
        ("mutant,y\nG1A:G1C,1", {}, "twice"),
        ("y,x\nabout 3,AA\n2,AC", {}, "Row 2: 'about 3'"),
        ("x,y\nAA,1,5\nAC,2", {}, "Row 2 has 3 fields"),
        ("x;y\nAA;1,234", {}, "decimal="),
        ("AA,1\nAC,2", {}, "no header"),
        ('x,y,note\nAA,1,"low\nAC,2,\nCC,3,\n', {}, "Row 2 has a quotation mark"),
        ("x,y\nAC,10%\nAD,20%", {}, "Row 2: '10%'"),
        ("mutant,call,reads\nA1C,up,5\nA1D,down,7", {}, "read counts"),
        ("mutant,y\nA1C,1\nA1D,2\n\nmutant,y,sd\nA1E,3,1", {}, "Row 5"),
        ("mutation,y\nLI38G,1\nLI38A,2", {}, "neither a sequence nor"),
        (
            "mutant,mutated_sequence,y\nA2C,MCD,1",
            {"wild_type": "WAD"},
            "file's own wild type has M",
        ),
        ("x,y\n", {}, "no rows"),
        (CLEAN, {"value": "z"}, "no column 'z'"),
        (CLEAN.encode("utf-16"), {}, "encoding="),
    ],
)
def test_errors_name_the_cause_and_the_remedy(write, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        gv.read_measurements(write(text), **options)
