"""Seeded workloads. Each is one list of facts and one list of rules, written out in three syntaxes."""

import random
from dataclasses import dataclass

NAMESPACE = "http://example.org/"


@dataclass
class Workload:
    facts: list  # (subject, predicate, object), each a lower-case name
    rules: list  # "head :- pattern, pattern", where a capitalised name is a variable

    def __post_init__(self):
        self.facts = list(dict.fromkeys(self.facts))
        self.rules = [parse(rule) for rule in self.rules]
        # gringo is fastest with one relation for each predicate, so it gets that where it can.
        self.ternary = any(is_variable(p) for rule in self.rules for _, p, _ in rule)

    def ntriples(self):
        return "".join(f"<{NAMESPACE}{s}> <{NAMESPACE}{p}> <{NAMESPACE}{o}> .\n" for s, p, o in self.facts)

    def srl(self):
        def pattern(triple):
            return " ".join("?" + t if is_variable(t) else ":" + t for t in triple)

        return f"PREFIX : <{NAMESPACE}>\n" + "".join(
            f"RULE {{ {pattern(head)} }} WHERE {{ {' . '.join(map(pattern, body))} }}\n" for head, *body in self.rules
        )

    def jena(self):
        def pattern(triple):
            return "(" + " ".join("?" + t if is_variable(t) else f"<{NAMESPACE}{t}>" for t in triple) + ")"

        return "".join(f"[{' '.join(map(pattern, body))} -> {pattern(head)}]\n" for head, *body in self.rules)

    def gringo(self):
        def atom(triple):
            s, p, o = triple
            return f"t({s},{p},{o})" if self.ternary else f"{p}({s},{o})"

        return "".join(f"{atom(fact)}.\n" for fact in self.facts) + "".join(
            f"{atom(head)} :- {', '.join(map(atom, body))}.\n" for head, *body in self.rules
        )


def is_variable(term):
    return term[0].isupper()


def parse(rule):
    return [tuple(pattern.split()) for pattern in rule.replace(":-", ",").split(",")]


def edges(predicate, nodes, count):
    pairs = random.Random(predicate).sample(range(nodes * nodes), count)
    return [(f"n{pair // nodes}", predicate, f"n{pair % nodes}") for pair in pairs]


def closure(nodes, count):
    return Workload(edges("edge", nodes, count), ["X path Y :- X edge Y", "X path Z :- X path Y, Y edge Z"])


def nonlinear_closure(nodes):
    return Workload(edges("edge", nodes, 5 * nodes), ["X path Y :- X edge Y", "X path Z :- X path Y, Y path Z"])


def points_to(variables):
    """Andersen's analysis."""
    counts = {"address": variables // 2, "assign": variables, "load": variables // 2, "store": variables // 2}
    return Workload(
        [fact for predicate, count in counts.items() for fact in edges(predicate, variables, count)],
        [
            "Y points X :- Y address X",
            "Y points X :- Y assign Z, Z points X",
            "Y points W :- Y load X, X points Z, Z points W",
            "Z points W :- Y store X, Y points Z, X points W",
        ],
    )


def balanced(nodes):
    """Paths on which calls and returns are properly nested."""
    counts = {"flow": nodes, "call": nodes, "back": nodes}
    return Workload(
        [fact for predicate, count in counts.items() for fact in edges(predicate, nodes, count)],
        [
            "X reach Y :- X flow Y",
            "X reach Z :- X reach Y, Y reach Z",
            "X reach W :- X call Y, Y reach Z, Z back W",
        ],
    )


def cliques(nodes, count):
    """The edges that start a clique of four: a cyclic join with no recursion."""
    return Workload(
        edges("edge", nodes, count),
        ["A clique D :- A edge B, A edge C, B edge C, A edge D, B edge D, C edge D"],
    )


SAME_GENERATION = ["X same Y :- X parent P, Y parent P", "X same Y :- X parent P, P same Q, Y parent Q"]


def tree(children, depth):
    """Same generation where each result is derived only once, so that there is little to join."""
    size = sum(children**level for level in range(depth + 1))
    return Workload([(f"n{node}", "parent", f"n{(node - 1) // children}") for node in range(1, size)], SAME_GENERATION)


def families(width, generations):
    """Same generation where everyone has two parents, picked at random from the generation before."""
    choose = random.Random(1)
    facts = [
        (f"g{level}n{child}", "parent", f"g{level - 1}n{parent}")
        for level in range(1, generations)
        for child in range(width)
        for parent in choose.sample(range(width), 2)
    ]
    return Workload(facts, SAME_GENERATION)


def university(triples):
    """Departments of staff, students, courses and papers, under the six RDFS rules that use a schema."""
    schema = """
        professor subclass faculty, lecturer subclass faculty, faculty subclass employee, employee subclass person,
        graduate subclass student, undergraduate subclass student, student subclass person,
        department subclass organisation, course subclass work, article subclass publication,
        publication subclass work, headof subproperty worksfor, worksfor subproperty memberof,
        memberof domain person, memberof range organisation, teaches domain faculty, teaches range course,
        takes domain student, takes range course, advisor domain student, advisor range faculty,
        author domain publication, author range person"""
    facts = parse(schema)
    choose = random.Random(1)
    while len(facts) < triples:
        department = f"d{len(facts)}"
        staff = [f"{department}f{n}" for n in range(30)]
        courses = [f"{department}c{n}" for n in range(60)]
        facts += [(department, "type", "department"), (staff[0], "headof", department)]
        for member in staff:
            facts += [(member, "type", choose.choice(["professor", "lecturer"])), (member, "worksfor", department)]
        facts += [(choose.choice(staff), "teaches", course) for course in courses]
        for student in (f"{department}s{n}" for n in range(400)):
            facts += [(student, "type", choose.choice(["graduate", "undergraduate"]))]
            facts += [(student, "memberof", department), (student, "advisor", choose.choice(staff))]
            facts += [(student, "takes", course) for course in choose.sample(courses, 3)]
        for paper in (f"{department}p{n}" for n in range(200)):
            facts += [(paper, "type", "article")] + [(paper, "author", member) for member in choose.sample(staff, 2)]
    return Workload(
        facts,
        [
            "X type C :- P domain C, X P Y",
            "Y type C :- P range C, X P Y",
            "P subproperty R :- P subproperty Q, Q subproperty R",
            "X Q Y :- P subproperty Q, X P Y",
            "X type D :- C subclass D, X type C",
            "C subclass E :- C subclass D, D subclass E",
        ],
    )


def taxonomy(depth):
    """One rule for each step, listed from the last to the first."""
    return Workload([("thing", "type", "c0")], [f"X type c{n + 1} :- X type c{n}" for n in reversed(range(depth))])


def two_steps(nodes, count):
    """Scattered pairs, which take more memory than dense ones."""
    return Workload(edges("edge", nodes, count), ["X near Z :- X edge Y, Y edge Z"])
