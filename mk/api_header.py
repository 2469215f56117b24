"""Print a scheme's api.h: its sizes as plain numbers, its traits, and the NIST prototypes."""

import argparse
import ast
import operator
import re
import subprocess
import sys

SIZES = {
    "crypto_kem": ["PUBLICKEYBYTES", "SECRETKEYBYTES", "CIPHERTEXTBYTES", "BYTES"],
    "crypto_sign": ["PUBLICKEYBYTES", "SECRETKEYBYTES", "BYTES"],
    "crypto_encrypt": ["PUBLICKEYBYTES", "SECRETKEYBYTES", "BYTES"],
}

OUT, IN, LENGTH = "unsigned char *", "const unsigned char *", "unsigned long long "
FUNCTIONS = {
    "crypto_kem": [
        f"crypto_kem_keypair({OUT}pk, {OUT}sk)",
        f"crypto_kem_enc({OUT}ct, {OUT}ss, {IN}pk)",
        f"crypto_kem_dec({OUT}ss, {IN}ct, {IN}sk)",
    ],
    "crypto_sign": [
        f"crypto_sign_keypair({OUT}pk, {OUT}sk)",
        f"crypto_sign({OUT}sm, {LENGTH}*smlen, {IN}m, {LENGTH}mlen, {IN}sk)",
        f"crypto_sign_open({OUT}m, {LENGTH}*mlen, {IN}sm, {LENGTH}smlen, {IN}pk)",
    ],
    "crypto_encrypt": [
        f"crypto_encrypt_keypair({OUT}pk, {OUT}sk)",
        f"crypto_encrypt({OUT}c, {LENGTH}*clen, {IN}m, {LENGTH}mlen, {IN}pk)",
        f"crypto_encrypt_open({OUT}m, {LENGTH}*mlen, {IN}c, {LENGTH}clen, {IN}sk)",
    ],
}

# Each trait and the pattern of its values. families/README.md says what they promise.
OPERATION = "(keypair|encaps|decaps|sign|encrypt)"
TRAITS = {
    "status": "standard|deployed|provisional|superseded|not-selected|experimental|withdrawn|broken",
    "reason": "[A-Za-z0-9]+(-[A-Za-z0-9]+)*",
    "category": "[0-5]",
    "security": "cpa|cca|euf-cma|suf-cma",
    "rejection": "explicit|implicit|none",
    "random": f"{OPERATION}(,{OPERATION})*",
    "leaks": "[a-z0-9-]+(,[a-z0-9-]+)*",
    "slow": "yes|no",
    "length": "fixed|varies",
}
REQUIRED = ["status", "category", "security", "random"]
ADVICE = {"standard": "", "deployed": "", "provisional": " The standard may change its bytes."}

# The PQM4_SCHEME_ macros that are 0 or 1, beyond those of every kind.
FLAGS = {
    "crypto_kem": "CPA CCA IMPLICIT_REJECTION EXPLICIT_REJECTION RANDOM_ENCAPS RANDOM_DECAPS",
    "crypto_sign": "EUF_CMA SUF_CMA RANDOM_SIGN LENGTH_VARIES",
    "crypto_encrypt": "CPA CCA EXPLICIT_REJECTION RANDOM_ENCRYPT",
}

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
}


def flags_of(kind: str) -> list[str]:
    return ["TRAITS", "SLOW", "RANDOM_KEYPAIR", *FLAGS[kind].split()]


def evaluate(node: ast.expr) -> int:
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return node.value
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        return int(OPERATORS[type(node.op)](evaluate(node.left), evaluate(node.right)))
    raise SyntaxError(ast.unparse(node))


def read_sizes(kind: str, scheme: str, compiler: list[str]) -> dict[str, int]:
    """Expand the size macros of the header that ends the compiler's command line."""
    *command, header = compiler
    probe = "".join(f"@{name} NIST_{name}\n" for name in SIZES[kind])
    command += ["-include", header, "-E", "-P", "-x", "c", "-"]
    done = subprocess.run(command, input=probe, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    sizes = {}
    for name, text in re.findall(r"^@(\w+) (.*)$", done.stdout, re.MULTILINE):
        try:
            sizes[name] = evaluate(ast.parse(text, mode="eval").body)
        except SyntaxError:
            if text == f"NIST_{name}":
                sys.exit(f"{header} does not define {text}")
            problem = f"{header}: NIST_{name} is '{text}', not integers joined by + - * / << >>"
            if not any(word.startswith("-D") for word in command):
                problem += f"; its module.mk has no {scheme}.DEFINES"
            sys.exit(problem)
    return sizes


def read_traits(scheme: str, words: list[str]) -> dict[str, str]:
    """Check name=value words. A later value replaces an earlier one."""
    traits = {name: value for name, _, value in (word.partition("=") for word in words)}
    for name, value in traits.items():
        if name not in TRAITS:
            sys.exit(f"{scheme}: unknown trait '{name}'; there are: {', '.join(TRAITS)}")
        if not re.fullmatch(TRAITS[name], value):
            sys.exit(f"{scheme}: trait {name} is '{value}'; it must match {TRAITS[name]}")
    if missing := [name for name in REQUIRED if name not in traits]:
        sys.exit(f"{scheme}: its module.mk gives no {', '.join(missing)} in TRAITS")
    return traits


def trait_macros(traits: dict[str, str]) -> dict[str, object]:
    flags = [f"RANDOM_{operation}" for operation in traits["random"].split(",")]
    flags.append(traits["security"])
    if traits.get("rejection", "none") != "none":
        flags.append(f"{traits['rejection']}_REJECTION")
    if traits.get("slow") == "yes":
        flags.append("SLOW")
    if traits.get("length") == "varies":
        flags.append("LENGTH_VARIES")
    macros: dict[str, object] = {"TRAITS": 1, "STATUS": f'"{traits["status"]}"'}
    macros["CATEGORY"] = traits["category"]
    if "leaks" in traits:
        macros["LEAKS"] = f'"{traits["leaks"]}"'
    return macros | {flag.upper().replace("-", "_"): 1 for flag in flags}


def header(kind: str, scheme: str, sizes: dict[str, int], traits: dict[str, str]) -> str:
    guard = "PQM4_API_" + re.sub(r"\W", "_", scheme).upper() + "_H"
    lines = [
        f"/* {scheme}, NIST API. Generated by the build.",
        f" * Status: {traits['status']}." + ADVICE.get(traits["status"], " Do not deploy it."),
        *([f" * Not constant time. It leaks: {traits['leaks']}."] if "leaks" in traits else []),
        " * Each function returns 0 on success. The program supplies",
        " * int randombytes(uint8_t *out, size_t len), which does the same. */",
        f"#ifndef {guard}\n#define {guard}\n",
        f'#define CRYPTO_ALGNAME "{scheme}"',
        *(f"#define CRYPTO_{name} {value}" for name, value in sizes.items()),
        "",
        *(f"#define PQM4_SCHEME_{name} {value}" for name, value in trait_macros(traits).items()),
        '\n#ifdef __cplusplus\nextern "C" {\n#endif\n',
        *(f"int {function};" for function in FUNCTIONS[kind]),
        "\n#ifdef __cplusplus\n}\n#endif\n\n#endif",
    ]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=SIZES)
    parser.add_argument("scheme")
    parser.add_argument("--traits", default="", help="name=value words")
    parser.add_argument("compiler", nargs="+", help="a compiler, its flags, and the header")
    args = parser.parse_args()
    traits = read_traits(args.scheme, args.traits.split())
    for name, value in trait_macros(traits).items():
        if value == 1 and name not in flags_of(args.kind):
            sys.exit(f"{args.scheme}: its traits give {name}, which no {args.kind} can have")
    sizes = read_sizes(args.kind, args.scheme, args.compiler)
    print(header(args.kind, args.scheme, sizes, traits))


if __name__ == "__main__":
    main()
