"""Runs of words that mean one term, or nothing. They are replaced before a sentence is cut up."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from gridproof.formats.words.parallels import one_by_one
from gridproof.puzzle import Puzzle

_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_HOUSE = r"(?:row|column|box|region|block)(?:e?s)?\b"
_AND_A_HOUSE = (
    rf"(?:[,/&]| and| or| /| &|, and|, or)+ ?(?:(?:in )?(?:each|every|any) )?(?:\S+ )?{_HOUSE}"
)
_CROSS = r"(?:branch|cross|overlap|intersect|fork|split|share (?:any )?cells?)\w*"
_STAY = r"(?:stay|remain|be)s? (?:the same|equal|constant|level)"
_GIVEN = r"(?:given|shown|marked|drawn|provided|indicated|present|displayed)"
_LARGER, _SMALLER = "(?:larger|greater|higher)", "(?:smaller|less|lower)"
_END_WORD = rf"(?:the|one|other|its|in|at|of|circle[ds]?|digit|value|ends?|{_LARGER}|{_SMALLER})"
_AN_END = rf"{_END_WORD}(?: {_END_WORD}){{0,8}}"
_A_DIGIT = r"(?:an?|one|1) "

# They are applied in order.
_IDIOMS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # Spelling.
    (r"\b(?:can|don|doesn|mustn|aren|isn|won|shouldn)'?t\b|\bcannot\b", "not"),
    (r"\b(x|v)'?e?s\b", r"\1"),
    (r"'s\b|\(s\)|['\"“”‘*_]", ""),
    (r"\bnon[- ]?(?=[a-z]{3})", "not "),
    (r"\banti[- ]?(?=knight|king)", "anti "),
    (r"\bre-(?=[a-z])", "re"),
    (r"\bmint green\b", "mint"),
    (r"\b(light|dark)(?=blue|green|gr[ae]y)", r"\1 "),
    (r"\b(\w+)/(\w+)", lambda m: f"{m[1]} / {m[2]}"),
    (r"^\(?[0-9a-z]\) ", ""),
    (r"\b(white|black)(?: dots?)? ?= ?", r", \1 dot "),
    (r"\b(zipper|renban|whisper|nabner|palindrome)(?=lines?\b)", r"\1 "),
    # Names.
    (r"\b(?:difference|ratio) (?=kropki(?: dots?)? ?:)", ""),
    (r"\bsudoku[- ]?x\b|\bx[- ]sudoku\b", "xsudoku"),
    (r"\bx[- ]sums?\b(?! (?:up )?to| \d)", "xsum"),
    (r"\blittle[- ]killers?\b", "littlekiller"),
    (r"\bdouble[- ]arrows?\b", "doublearrow"),
    (r"\bnumbered[- ]rooms?\b", "numberedroom"),
    (r"\bregion[- ]sums?\b(?! (?:up )?to)|\bequal[- ]sums?(?= lines?\b)", "regionsum"),
    (r"\b10[- ]?(?:sum[- ])?lines?\b", "tenline line"),
    (r"\b3[- ]modular\b|\bmod(?:ulo)?(?:[- ]?3)?(?= lines?\b)", "modular"),
    (r"\bfog[- ]of[- ]war\b|\bdynamic fog\b", "fog"),
    (r"\b(?:larger|greater)[- ]than(?= signs?| symbols?| sudoku|:|$)", "inequality"),
    # What changes nothing.
    (r"\b(?:purely|only|just) (?:to (?:clarify|show) which \w+ is which(?: when they cross)?"
     r"|for (?:clarity|readability|visibility)|for aesthetic reasons)", "decoration"),
    (r"\b(?:looking|counting|reading) into the grid\b", "from outside"),
    (r"(?<=the same )(sum|total|number|value),? \(?(?:which |that )?(?:is to|has to|must|needs to"
     r"|to) be (?:found|determined|deduced|discovered)(?: by the solver)?\)?", r"\1"),
    (r"\b(?:in )?the game of chess\b|\bas (?:well|usual|normal)\b(?! as)|\bin addition\b(?! to)"
     r"|\bfor clarity\b|\bfor the avoidance of doubt\b|\bin value\b|\bnote that\b|\bso that\b"
     r"|\bsuch that\b|(?<!not )(?<!necessarily )\b(?:needs?|has|have) to\b|\bin the "
     r"(?:grid|puzzle)\b(?= (?:are|act))",
     " "),
    (r"\b(?:if|where|when|as long as|so long as|provided|unless|subject to) [a-z ]{0,30}"
     r"other (?:sudoku )?(?:rules?|constraints?)"
     r"(?: (?:not contradict|allow|permit|forbid)(?: it| this)?)?"
     r"|\b(?:if|where) (?:otherwise )?(?:allowed|permitted)(?: by (?:\w+ )?(?:sudoku|rules)"
     r"(?: rules)?| otherwise)?(?! \w)", ""),
    (rf"\b(?:if|when|where) (?:(?:one|it|any|they) (?:is|are) |there is one )?(?:{_GIVEN}|any)\b"
     r"(?! \w)|\bif there is one\b", ""),
    (r"\b(?:lies?|lying)(?= (?:on|in|along|within|inside|(?:strictly |numerically )?between)\b)",
     "be"),
    (r"\b(?:ie|that is(?=,)|in other words|meaning that|which means(?: that)?)\b", ","),
    (r"\bmultiplied by -1\b|(?<!\w)-1 times\b", "negative"),
    (r"\b(?:to|must) be (?:found|determined|deduced|discovered|located|identified)(?: by the "
     r"solver)?",
     "deduce"),
    (r"\beven if no (?:total|sum|clue) is (?:given|shown)|\bin any increments?\b", ""),
    (r"\b(?:may|can|could) only\b", "must"),
    (r"\b(?:may|can) be (?=(?:re)?arranged|divided|split|broken|cut|partitioned)", "be "),
    (r"\b(?:vantage )?point of view\b|\bvantage point\b|\bviewpoint\b", "position"),
    (r"(cent(?:er|re)\b.*?)(?:which is )?(?:marked|shown|indicated) (?:with|by) an? (?:\w+ )?"
     r"(?:dot|circle|spot)\b", r"\1"),
    (r"\b(?:counts?|counted|treated) as\b", "worth"),
    (r"\b(are|be) sequential\b", r"\1 consecutive"),
    (r"\b(distinct|unique|different|repeating|consecutive)(?:,| and) "
     r""
     r"(?=consecutive|distinct|unique|not rep)",
     r"\1 "),
    (r"\bnext to (?:each other|one another)\b", "adjacent"),
    (r"\bwhen (?:sorted|ordered|rearranged)\b", "anyorder"),
    # Lists, which would be cut apart at their commas and ands.
    (rf"\b{_HOUSE}(?:{_AND_A_HOUSE})+", lambda m: _houses(m[0])),
    (r"\b(house|rowcolumn)(?:,? or|,) (?=(?:\w+ ){0,4}(?:diagonal|cage))", r"\1 "),
    (rf"(?:\ball (?:[\w/]+,? ){{1,12}}?|^(?:every|each) (?:[\w/]+,? ){{1,8}}?(?:is|has been) )"
     rf"{_GIVEN}\b", lambda m: re.sub(r",|/| and\b| or\b", " ", m[0])),
    (r"\b(?:an? )?x(?: or | and )(?:an? )?v ([a-z ]*)10 ?\(x\) or 5 ?\(v\)", r"x \1 10, v sum 5"),
    (r"\bx(?: and | / | & | )v\b(?= ?(?:clues?|pairs?|rules?|sums?)? ?(?:[:-]|$|apply))", "xv"),
    (r"\b([xv]) (?:and|&) (?=[xv]\b)|\b((?:black|white)(?: dots?)?) (?:and|&) (?=black|white)",
     r"\1\2 "),
    (r"\b(minimum|maximum|smaller|lower|larger|higher) / (?=minimum|maximum|small|low|larg|high)",
     r"\1 "),
    (r"\beither (?=\w+ or \w+\))", ""),
    (r"\b(?:circle|bulb)(?: or | / )(?:the )?(?:2[- ]digit number in the )?pill\b", "circle pill"),
    (r"\b(?:from )?left[- ]to[- ]right(?:(?:,|,? or|,? and| /) (?:from )?(?:top[- ]to[- ]bottom"
     r"|downwards?))?", "leftright"),
    (r"(knight[^(]*)\((?:[12]|one|cells?|squares?|steps?|in|an?|l|shape|direction|and|the|other"
     r"|then"
     r"|perpendicular|[, -])+\)", r"\1"),
    (r"\bknights?(?: move)?(?: or | / | and )(?:an? )?(?:chess )?(?:anti )?king", "knight king"),
    (r"\bkings?(?: move)?(?: or | / | and )(?:an? )?(?:chess )?(?:anti )?knight", "knight king"),
    (r"\b(?:horizontal(?:ly)? (?:or|and) vertical|vertical(?:ly)? (?:or|and) horizontal)(?:ly)?",
     "orthogonal"),
    (r"\b(orthogonal\w*),? \(?(?:and |but )?(?:not|never) diagonally\)?", r"\1"),
    (r"\b(?:although|though|but|however,?) (?:their |the )?values "
     r"(?:may|can)(?: repeat)?(?! \w)", ""),
    (r"\b(?:positive (?:and|or) negative|negative (?:and|or) positive)(?= diagonal)", "both main"),
    (rf"\b(?:not|never) {_CROSS}(?:(?:,|,? or|,? nor|,? and) (?:do not )?{_CROSS})*"
     r"(?: (?:with )?(?:each other|one another|themselves|other))?", "nocross"),
    (r"\b(?:forwards?|backwards?)(?: and | or | as | / )(?:\w+ ){0,2}(?:forwards?|backwards?)\b"
     r"|\b(?:both|either|each) (?:direction|way)s?\b|\bin reverse\b"
     r"|\bfrom (?:both|either) ends?\b", "bothway"),
    (r"\beither (?=end|of the (?:\w+ )?diagonal|(?:\w+ )?diagonal)", "each "),
    (r"\b(?:dotted|dashed)[- ]lines?\b", "dashed"),
    (r"\bfrom (?:the )?(?:bottom|lower)[- ]left to (?:the )?(?:top|upper)[- ]right\b",
     ", positive diagonal"),
    (r"\bfrom (?:the )?(?:top|upper)[- ]left to (?:the )?(?:bottom|lower)[- ]right\b",
     ", negative diagonal"),
    (r"\b(?:on )?(?:either|each|both) sides?(?: of)?\b", "joined by"),
    (r"\b5 (?:or|nor) (?:to )?10\b|\b10 (?:or|nor) (?:to )?5\b", "5or10"),
    (r"\b(?:one|1) or more\b", "several"),
    (r"\bit may have both, but it not need both\b|\bor both\b", "orboth"),
    (r"\band / or\b", "or orboth"),
    (r"\b(?:(?:do |does )?not (?:necessarily )?(?:have|need) to|need not|not necessarily"
     r"|may or may not)(?= (?:be |increase )?(?:consecutive|by|in steps))", "neednot"),
    (r"\bneednot (?:be |increase )?(?:consecutive(?:ly)?|(?:by|in steps of) (?:1"
     r"|one))\b", "maygap"),
    (r"\b(?:larger|greater|higher) than the (?:previous|preceding|last)(?: one| digit)?\b"
     r"|\b(?:larger|greater|higher) than the (?:one|digit) before(?: it)?\b", "increase"),
    (r"\b(?:sum|add) (?:up )?to an odd (?:number|total|value)\b", "mixed parity"),
    (r"\bodd((?: \w+)?) \(?1,? ?3,? ?5,? ?7,? ?(?:or )?9\)?", r"odd\1"),
    (r"\beven((?: \w+)?) \(?2,? ?4,? ?6,? ?(?:or )?8\)?", r"even\1"),
    (r"\b(?:no matter|irrespective of) (?:where they are|their positions?)|\bnot (?:just|only) "
     r"adjacent"
     r"(?: ones| digits| cells)?", "anywhere"),
    (r"\b(?:not including|excluding) (?:the )?1 and (?:the )?9(?: themselves)?|\bnot inclusive\b"
     r"|\bexclusive(?:ly)?\b", ""),
    (r"\bbetween the (?:smallest|lowest) and (?:the )?(?:largest|highest)\b", "between crust"),
    (r"\b2 of them\b", "digits"),
    (r"\bblock(?:s|ing|ed)?(?= (?:the view|smaller|lower|shorter|by|any|all|those)\b)", "hide"),
    (r"\b2x2 (?:square|box|block|region|area|group|set)s?\b", "2x2 area"),
    (rf"\b(?:{_LARGER} than {_AN_END} and {_SMALLER}|{_SMALLER} than {_AN_END} and {_LARGER}) than "
     rf"{_AN_END}\b", lambda m: "between digits in circles" if "circle" in m[0] else m[0]),
    (r"\b(?:starting )?(?:with|from) the (?:smallest|lowest)(?= (?:digit|number|value)? ?(?:in|at"
     r"|on) "
     r"the bulb)|\bfrom (?:the )?(?:smallest|lowest|low) to (?:the )?(?:largest|highest"
     r"|high)\b", ""),
    (r"\b(?:from |to )?(?:each other|one another)\b", ""),
    # Relations.
    (r"\b(?:without|with no) (?:any |gaps or )?(?:repeat\w*|repetitions?|duplicates)"
     r"(?: (?:an? |any )?(?:digit|number)s?| or gaps)?\b",
     ", not repeat"),
    (r"(?<=the same digit) (?:more than once|twice)\b", ""),
    (r"\bif (?:a|the same) (?:digit|number) (?:appears?|is (?:given|shown|written)|occurs) "
     r"(?:twice|more "
     r"than once|multiple times) in (?:a|the) (?:circle|clue|quad\w*)\b", "given again in circle"),
    (r"\b(?:appear |occur )?more than once\b|\b(?:appear|occur)s? twice\b|\bmultiple times\b",
     "repeat"),
    (r"\b(?:repeats?|repeated digits|duplicates|repetition) (?:is|are) "
     r"(not )?(?:allowed|permitted)",
     lambda m: "not repeat" if m[1] else "may repeat"),
    (r"\b(?:is|are) (not )?(?:allowed|permitted) to\b", lambda m: m[1] or "may"),
    (rf"\b(?:either )?(?:increases? or {_STAY}|{_STAY} or (?:they )?increases?)", "not decrease"),
    (r"\b(?:get|become)s? (?:strictly )?(?:larger|bigger|greater|higher)\b|\bgo up\b", "increase"),
    (r"\b(?:in )?(?:any|some|no particular|an? arbitrary|a random) (?:order|arrangement)\b"
     r"|\b(?:do )?not necessarily (?:appear |be )?in (?:\w+ )?(?:order|sequence)\b|\bin either "
     r"order\b"
     r"|\b(?:the )?order (?:does not matter|not matter|is irrelevant)", "anyorder"),
    (r"\b(?:1 ?[:-] ?2|2 ?[:-] ?1)\b|\b(?:1|one) to 2(?= ratio)|\b2 to (?:1|one)(?= ratio)"
     r"|\bratio of (?:(?:1|one) to 2|2 to (?:1|one)|2(?! ?[:\d]))|\b(?:double|twice|2 times)\b"
     r"|\bhalf(?= (?:of )?the (?:value of the )?other)|\bmultiplied by 2\b|\bdoubles\b|\b2x\b"
     r"|\bx2\b", " ratio2 "),
    (r"\bquotient of 2\b", "ratio2"),
    (r"\b1 ?: ?(\d)\b|\b(\d) ?: ?1\b", r"ratio \1\2"),
    (r"\bat least (?:once|one|1)\b(?! apart)", "somewhere"),
    (r"\bminimum (difference)(?: of)?(?= \d)", r"\1 atleast"),
    (r"\b(?:at least|a minimum of|(?:not|no) less than|greater than or equal to) ?(?=\d)"
     r"|(?:>=|≥) ?",
     " atleast "),
    (r"\b(\d+)(?: or (?:more|greater|higher)\b|\+(?! ?\w))", r"atleast \1"),
    (r"\b(?:more|greater) than (\d)\b(?<!than 1)", lambda m: f"atleast {int(m[1]) + 1}"),
    (r"\bdiffer(?:s|ing)?((?: from(?: \w+){1,4}?)?) by\b", r"\1 difference"),
    (r"\bdifference (?:of |is )?(?:exactly )?(?:1|one)\b|\b(?:1|one) apart\b", "consecutive"),
    (r"\b(adds?|sums?|adding|summing) (?:up|together)\b", r"\1"),
    (r"\b(?:the )?(?:same|equal) (?:distance|number of (?:cells|steps))\b|\bequidistant\b"
     r"|\bequally (?:far|distant)\b",
     "equidistant"),
    (r"\b(?:must|will|should|to) equal\b|\bequal (?:to|the)\b|\bthe same as\b", "equals"),
    (r"\bthat many\b", "n"),
    (r"\bhow many\b|\b(?:number|count) of(?= (?:\w+ )?(?:cell|digit|cage|line|dot|arrow|circle"
     r"|time|building|skyscraper|occurrence))", "count"),
    (rf"\b{_A_DIGIT}(?:odd|even)(?: \w+)? and (?:{_A_DIGIT})?(?:odd|even)\b", "mixed parity"),
    (r"\b(?:odd(?: digits?)?(?: and | / |-)even|even(?: digits?)?(?: and | / |-)odd)\b", "parity"),
    (r"\b(?:opposite|different|differing|differ in)(?= parit)", "alternate"),
    (r"\b(?:when divided by|mod|modulo)[- ]?3\b", "mod3"),
    (r"\bodd[- ]length\b", "oddlength"),
    (r"\b\d+ cells (?:long|in length)\b", "solong"),
    (r"\b(?:not (?:necessarily )?(?:all|every)|(?:not|no|without) negative(?: constraints?)?"
     r"|negative constraints? (?:do |does )?not apply)\b", "notall"),
    # Places.
    (r"\b(?:top|upper)[- ]?left(?:[- ]?(?:hand|most))?(?: corner| cell| square)?\b"
     r"|\bleftmost cell of the (?:top|highest|uppermost) row\b"
     r"|\buppermost,? leftmost cell\b", "corner"),
    (r"\btouch(?:ing)? (?:at|on) a corner\b", "touch diagonally"),
    (r"\b(?:at|on|around|along) the (?:edges?|sides?) of the grid\b", "outside"),
    (r"\bshar(?:e|es|ing) an? (?:edge|side)\b", "orthogonal adjacent"),
    (r"\b(?:the |both )?(?:2 )?(main|long|major) diagonals\b", r"both main diagonal"),
    (r"\bwithout (?:an )?arrows?\b", "noarrow"),
    (r"\b([nx])-?th\b", "nth"),
    (r"(?<!the )(?<!not )(?<!no )(?<!any )(?<!se )\b2 (?=(?:digit|cell|number|value)s "
     r"(?:in|on|along|inside|within) (?!a (?:\w+ )?dot))|(?<=\bin )2 (?=circles)", "some "),
    (r"\b(?:(?:the )?2|two)[- ](?=(?:\w+ )?(?:cell|digit|number|circle|diagonal|end|region|value"
     r"|bulb|diamond|box))", ""),
    (r"\b\d (?=additional|extra|window)", ""),
]  # fmt: skip


def without_idioms(sentence: str, puzzle: Puzzle) -> str:
    """The sentence in lower case. Sizes that are this puzzle's own are left out."""
    text = unicodedata.normalize("NFKC", sentence).casefold().replace("’", "'").replace("×", "x")
    for number, word in enumerate(_NUMBERS.split(), 2):
        text = re.sub(rf"\b{word}\b", str(number), text)
    text = re.sub(r"\b(\d) ?(?:x|by) ?(\d)\b", r"\1x\2", text)
    if re.search(r"\bfirst x\b|\bwhere x\b|\bx-?th\b", text):  # Not the clue that is drawn as an X.
        text = re.sub(r"\bx\b(?![- ]sum)", "n", text)
    text = one_by_one(text)
    for idiom, term in (*_of_the_puzzle(puzzle), *_IDIOMS):
        text = re.sub(" +", " ", re.sub(idiom, term, text))
    return text


def _houses(listed: str) -> str:
    """Any words between the houses stay, such as "marked"."""
    rest = re.sub(rf"\b{_HOUSE}|[,/&]|\b(?:and|or)\b", " ", listed)
    has_lines = "row" in listed and "column" in listed
    if has_lines and re.search("box|region|block", listed):
        return f"{rest} house"
    return f"{rest} rowcolumn" if has_lines else re.sub(r"[,/&]|\b(?:and|or)\b", " ", listed)


def _of_the_puzzle(puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    digits = puzzle.digits
    least, most, third = digits[0], digits[-1], len(digits) // 3
    crust = r"(?:the )?(?:digits? |numbers? )?"
    yield rf"\bbetween {crust}{least} and {crust}{most}\b", "between crust"
    yield rf"\b(?:from )?{least} ?(?:-|–|to|through|thru|~) ?{most}\b", "alldigit"
    yield rf"\bbetween the .?crusts.? \({least} and {most}\)", "between crust"
    yield rf"\bthe {least} and (?:the )?{most}(?= (?:can|may))", "crust"
    yield rf"\ball {len(digits)} digits\b", "alldigit"
    shapes = {_extent(cells) for cells in (puzzle.board.cells, *puzzle.regions)}
    for size in {f"{a}x{b}|{b}x{a}" for a, b in shapes} | {f"{len(digits)}[- ]cell"}:
        yield rf"\b(?:{size})\b", ""
    if len(digits) in (6, 9):
        for k, name in enumerate(("third1", "third2", "third3")):
            run = digits[k * third : (k + 1) * third]
            yield rf"{_listing(run)}|\b{run[0]} ?(?:-|–|to) ?{run[-1]}\b(?! ratio)", name
            yield _listing(digits[k::3]), f"class{k + 1}"


def _listing(digits: range) -> str:
    """Such as "147", "1, 4, 7" or "1, 4 or 7"."""
    return r"\b" + r"(?:[,/-]? ?|,? or )".join(map(str, digits)) + r"\b"


def _extent(cells: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    return tuple(max(numbers) - min(numbers) + 1 for numbers in zip(*cells))
