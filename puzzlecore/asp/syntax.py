"""A program's statements as clingo parses them. Slow, so only for rare questions and debugging."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clingo import Symbol, ast
from clingo.ast import AST, ASTSequence, ASTType, Sign

from puzzlecore.asp import messages
from puzzlecore.asp.sources import Source, staged

# A predicate's name and its number of arguments, as in seg/2. The name of a classically negated
# predicate begins with '-'.
Signature = tuple[str, int]


class Statement(NamedTuple):
    """A rule or a directive, and where it stands."""

    node: AST
    part: str  # the #program part that it belongs to
    source: Source | None
    line: int

    @property
    def text(self) -> str:
        """The statement as it was written, on one line and without its comments."""
        if self.source is None:
            return str(self.node)
        begin, end = self.node.location
        last_line = self.line + end.line - begin.line
        lines = self.source.text.split("\n")[self.line - 1 : last_line]
        # An element of a #minimize is a statement of its own, but reads better in its whole line.
        if self.node.ast_type != ASTType.Minimize:
            # clingo counts columns in bytes, from 1.
            lines[-1] = lines[-1].encode()[: end.column - 1].decode(errors="ignore")
            lines[0] = lines[0].encode()[begin.column - 1 :].decode(errors="ignore")
        return messages.quoted("\n".join(lines))


def statements(sources: Sequence[Source]) -> list[Statement]:
    """Parse the sources and the files that they include. Comments are left out."""
    nodes: list[AST] = []
    logged: list[str] = []
    with staged(sources) as stage:
        try:
            for text in stage.texts:
                ast.parse_string(text, nodes.append, logger=lambda _code, said: logged.append(said))
        except RuntimeError as error:
            raise messages.failure(stage, logged, error) from None
    found = []
    part = "base"
    for node in nodes:
        if node.ast_type.name == "Comment":  # by name, since clingo 5.6 has no such type
            continue
        if node.ast_type == ASTType.Program:
            part = _part_opened_by(node)
            if part == "base":  # the parser begins each text with this, written or not
                found.append(Statement(node, part, None, 0))
                continue
        begin = node.location.begin
        source, line = stage.locate(begin.filename, begin.line) or (None, 0)
        found.append(Statement(node, part, source, line))
    return found


def _part_opened_by(directive: AST) -> str:
    """Return a name such as 'base' or 'step(t)'."""
    if not directive.parameters:
        return str(directive.name)
    parameters = ",".join(parameter.name for parameter in directive.parameters)
    return f"{directive.name}({parameters})"


def children(node: AST) -> Iterator[AST]:
    """Yield the nodes directly below a node."""
    for key in node.child_keys:
        child = getattr(node, key)
        if isinstance(child, ASTSequence):
            yield from child
        elif child is not None:
            yield child


def walk(node: AST) -> Iterator[AST]:
    """Yield a node and all the nodes below it."""
    yield node
    for child in children(node):
        yield from walk(child)


def signatures(node: AST) -> set[Signature]:
    """Return the predicates of all the atoms in a node."""
    if node.ast_type == ASTType.SymbolicAtom:
        return _signatures_of_term(node.symbol)
    return {predicate for child in children(node) for predicate in signatures(child)}


def _signatures_of_term(term: AST) -> set[Signature]:
    """Return the predicate of an atom's term. A pool such as p(1;2,3) may have several."""
    found = set()
    if term.ast_type == ASTType.Function:
        found.add((term.name, len(term.arguments)))
    elif term.ast_type == ASTType.Pool:
        for alternative in term.arguments:
            found |= _signatures_of_term(alternative)
    elif term.ast_type == ASTType.UnaryOperation:
        for predicate in _signatures_of_term(term.argument):
            found.add(complement(predicate))
    return found


def complement(predicate: Signature) -> Signature:
    """Return -p/1 for p/1, and p/1 for -p/1."""
    name, arity = predicate
    if name.startswith("-"):
        return name.removeprefix("-"), arity
    return f"-{name}", arity


def signature_of(atom: Symbol) -> Signature:
    """Return the predicate of a ground atom."""
    predicate = atom.name, len(atom.arguments)
    return predicate if atom.positive else complement(predicate)


def is_negated(node: AST) -> bool:
    """Tell whether a node is a literal that begins with `not`, with or without a condition."""
    if node.ast_type == ASTType.ConditionalLiteral:
        return is_negated(node.literal)
    return node.ast_type == ASTType.Literal and node.sign != Sign.NoSign


def head_literals(rule: AST) -> list[AST]:
    """Return the literals in a rule's head, without their conditions."""
    head = rule.head
    if head.ast_type == ASTType.Literal:
        return [head]
    if head.ast_type == ASTType.HeadAggregate:
        return [element.condition.literal for element in head.elements]
    if head.ast_type == ASTType.TheoryAtom:
        return []
    return [element.literal for element in head.elements]


def derived(node: AST) -> set[Signature]:
    """Return the predicates in a rule's head, or the one that an #external declares."""
    if node.ast_type == ASTType.External:
        return signatures(node.atom)
    found = set()
    if node.ast_type == ASTType.Rule:
        for literal in head_literals(node):
            found |= signatures(literal)
    return found


def conditions(node: AST) -> Iterator[AST]:
    """Yield the literals that a statement depends on: those in its body and its conditions."""
    for part in walk(node):
        for key in ("body", "condition"):
            literals = getattr(part, key) if key in part.child_keys else None
            if isinstance(literals, ASTSequence):
                yield from literals


def read(node: AST) -> set[Signature]:
    """Return the predicates that a statement depends on."""
    found = set()
    for literal in conditions(node):
        found |= signatures(literal)
    return found


def derives(sources: Sequence[Source], name: str, arity: int) -> bool:
    """Tell whether a program, with its includes, has a rule for a predicate."""
    return any((name, arity) in derived(statement.node) for statement in statements(sources))


def reads(sources: Sequence[Source], name: str, arity: int) -> bool:
    """Tell whether the base part of a program, with its includes, depends on a predicate."""
    for statement in statements(sources):
        if statement.part == "base" and (name, arity) in read(statement.node):
            return True
    return False


class Head(NamedTuple):
    """An atom in the head of a rule."""

    where: str  # file:line:column
    predicate: str  # such as white/1, or -white/1
    atom: str  # such as white(3)
    has_body: bool
    is_alternative: bool  # it is one side of a disjunction
    part: str  # of the program; base, unless a #program says otherwise


class ProgramSurvey(NamedTuple):
    """The heads of some sources, the predicates that they read or show, and their #const."""

    heads: list[Head]
    read: set[str]
    constants: dict[str, str]  # where each is defined


def survey(sources: Sequence[Source]) -> ProgramSurvey:
    """Go through the statements of the sources, and of the files that they include."""
    found = ProgramSurvey(heads=[], read=set(), constants={})
    for statement in statements(sources):
        if statement.source is None:
            continue
        node = statement.node
        where = f"{statement.source.name}:{statement.line}:{node.location.begin.column}"
        if node.ast_type == ASTType.Definition:
            found.constants.setdefault(node.name, where)
        elif node.ast_type == ASTType.ShowSignature:
            sign = "" if node.positive else "-"
            found.read.add(f"{sign}{node.name}/{node.arity}")
        elif node.ast_type == ASTType.Rule:
            found.heads.extend(_heads(node, where, statement.part))
        for literal in conditions(node):
            found.read.update(_predicate(term) for term in _atoms(literal))
    return found


def _heads(rule: AST, where: str, part: str) -> list[Head]:
    literals = head_literals(rule)
    is_alternative = rule.head.ast_type == ASTType.Disjunction and len(literals) > 1
    heads = []
    for literal in literals:
        for term in _atoms(literal):
            has_body = bool(rule.body)
            heads.append(Head(where, _predicate(term), str(term), has_body, is_alternative, part))
    return heads


def _atoms(node: AST) -> list[AST]:
    """Return the term of each atom in a node. A pool such as p(1;2) gives several."""
    terms: list[AST] = []
    for part in walk(node):
        if part.ast_type == ASTType.SymbolicAtom:
            terms.extend(part.symbol.unpool())
    return terms


def _predicate(term: AST) -> str:
    if term.ast_type == ASTType.UnaryOperation:
        return f"-{_predicate(term.argument)}"
    function = term.symbol if term.ast_type == ASTType.SymbolicTerm else term
    return f"{function.name}/{len(function.arguments)}"
