"""What a program means is clingo's to decide, and its messages name the true cause."""

import pytest
from in_process import call
from support import FACTS02, KB, MASYU02, SOLUTION02, assert_fails, run

SEGMENTS, DRAWN = "seg(0,1;1,3;2,3;0,2).", ".-.\n| |  \n.-.\n"
SQUARE = f"#const n=2. {SEGMENTS}"


@pytest.mark.parametrize(
    "files",
    [
        {"kb.lp": f'#const n=2. #program unused. #include "a.lp". {SEGMENTS}', "a.lp": "a."},
        {
            "kb.lp": f'{SQUARE} #program unused. #include "a.lp".',
            "a.lp": '#include "b.lp".',
            "b.lp": ":- #true.",
        },
        {"kb.lp": f'#const n=2.\n#! ñ and "\n{SEGMENTS}'},
        {"kb.lp": f'{SQUARE} name("x. board_rows(9)."). % #include "none.lp".'},
        {"kb.lp": f"{SQUARE} #show seg((0,0),(0,1)). #show seg(0,3). #show seg(1,0)."},
        {"kb.lp": f'{SQUARE}\xa0a("x\xa0y"). :- a("x y").'},
        {"kb.lp": f'{SQUARE} %*\n#include "a.lp".\n*%', "a.lp": b"\x89PNG\0\1"},
        {"kb.lp": '#include % ñ\n %* ñ *% "a.lp".', "a.lp": f"\ufeff{SQUARE}"},
        {"kb.lp": f'{SQUARE} a("b) seg(0,3) c"). #show a/1. #show size/1.'},
        {"kb.lp": f"{SQUARE} {{a}}. :- not a. #show seg(0,3) : a."},
        {"kb.lp": f"{SQUARE} % #show seg(0,3)."},
        {"kb.lp": f"#const n=2. board_rows(1+1). {SEGMENTS}"},
        {"kb.lp": '#include "año.lp". #include "kb.lp".', "año.lp": SQUARE.encode("utf-16")},
        {"kb.lp": '\ufeff#include "a.lp". % ñ', "a.lp": f'{SQUARE} a("ñ").'.encode("cp1252")},
        {"kb.lp": f'{SQUARE} :- "año" = "aáo".'.encode("cp1252")},
    ],
)
def test_programs(files, write, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "Begoña"))
    for name, content in files.items():
        write(name, content)
    (tmp_path / "Begoña").mkdir()
    result = call("decode", tmp_path / "kb.lp")
    assert (result.returncode, result.stdout, result.stderr) == (0, DRAWN, "")
    assert not list((tmp_path / "Begoña").iterdir())


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_clingopath(mark, write, tmp_path):
    (tmp_path / "lib").mkdir()
    write("lib/square.lp", mark + SQUARE)
    main = write("kb.lp", '#include "square.lp".')
    assert run("decode", main, env={"CLINGOPATH": tmp_path / "lib"}).stdout == DRAWN


def test_a_piped_program_includes_from_any_temporary_folder(write, tmp_path):
    (tmp_path / "Begoña").mkdir()
    write("Begoña/a.lp", SQUARE)
    options = {"cwd": tmp_path, "env": {"TMPDIR": tmp_path / "Begoña"}}
    assert run("decode", "-", stdin='% ñ\n#include "Begoña/a.lp".', **options).stdout == DRAWN
    write("Begoña/a.lp", b"\x89PNG\0")
    assert_fails(
        run("decode", "-", stdin='#include "Begoña/a.lp".', **options), 2, "not a text file"
    )


def test_a_file_that_is_given_and_included_is_read_once(write):
    instance = write("i.lp", FACTS02)
    assert call("decode", KB, write("a.lp", '#include "i.lp".'), instance).stdout == SOLUTION02


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("p(A) :- seg(A,_), not seg(A,A').", "kb.lp:2:1: unsafe variables A'"),
        ("p(_Y,_).", "unsafe variables _, _Y"),
        ("p(X) :- not q(X).", "in 'p(X) :- not q(X).': X (line 2, column 3) gets no values"),
        ("p(X) :- not q(X), X < Y.", "only in the head and under not and in a comparison; add"),
        ("p(X) :- q(X,Y) : r(Y), s(X).", "a literal with a condition (which binds only its own"),
        ("p(X) :- q(X*X).", "only in the head and in arithmetic"),
        (":- #count{ X,Y : p(X) } > 1.", "Y (line 2, column 14) gets no values from the condition"),
        ('p("ñññññññ"). q(X). % r(X).\nr(Y).', "X in 'q(X).'"),
        ("q(X).\nr(Y).", ".lp:3:1 (unsafe variables)"),
        ("cell(1..W).", "a capital makes W a variable"),
        ("p(1..N).", "a capital makes N a variable; the constant or predicate is written n."),
        ("likes(Ann,bob).", "is written ann."),
        ("#const K=3.", "is written k"),
        ("Cell(1).", "unexpected (; a capital makes Cell a variable"),
        (
            "a :- b % so.\n\nc :- d.",
            "kb.lp:4:1: syntax error, unexpected <IDENTIFIER>; line 2 lacks",
        ),
        (":- a\n{ b } = 1 :- c.", "; line 2 lacks its full stop"),
        ("a :- b", "unexpected EOF; line 2 lacks its full stop"),
        ("a :- b\n     c.", "; a comma or a full stop may be missing before it"),
        ('p("pics\\añ").', "kb.lp:2:3: \\a in this string is no escape"),
        ('p("ñ).', "kb.lp:2:3: this string never ends"),
        ("%* ñ", "a comment never ends"),
        ('#include "ñone.lp".', 'kb.lp:2:1: cannot find the file in #include "ñone.lp"'),
        ("#script (python)\n#end.", "#script is not run"),
        ("board_rows(R) :- R = 10**8. p(1..R) :- board_rows(R).", "size limit"),
    ],
)
def test_messages(line, words, write):
    assert_fails(call("decode", write("kb.lp", f"{SQUARE}\n{line}")), 2, words)


@pytest.mark.parametrize("line", ["p(N) :- not q(N).", "a(1)).", "a\n:- b c.", "a :- b,\n."])
def test_no_trap_is_named_without_evidence(line, write):
    result = call("decode", write("kb.lp", f"{SQUARE}\n{line}"))
    assert result.returncode == 2
    assert "a capital" not in result.stderr and "lacks" not in result.stderr


@pytest.mark.parametrize("term", ["w+1", "3..w"])
@pytest.mark.parametrize(("last", "status"), [("", 1), (" seg(2,3).", 0)])
def test_an_undefined_operation_is_told(term, last, status, write):
    result = call("decode", write("kb.lp", f"#const n=2. seg(0,1;0,2;1,3).\nseg(2,{term}).{last}"))
    assert (result.returncode, result.stderr.count("\n")) == (status, 1)
    assert f"{term} at " in result.stderr and "kb.lp:2:7 is undefined" in result.stderr


@pytest.mark.parametrize(
    ("words", "instance"),
    [
        (["lab", "solve"], "#const n=6. black(0..1000000000)."),
        (["lab", "count"], "columns(6). rows(4). { wall_right(1,1..1000000000) }."),
        (["decode", KB], "#const n=6. % for seg/2\nblack(P) :- P = 0..1000000000."),
        (["lab", "why", MASYU02, "--program", KB, "--instance"], "white(0..1000000000)."),
        (["display", KB], "#external black(0..1000000000)."),
    ],
)
def test_an_instance_that_grounds_without_end_is_refused(words, instance, write):
    assert_fails(call(*words, write("i.lp", instance)), 2, "i.lp: ", "size limit")
