"""What sentences are taken to state. The wordings are our own, in the manner of setters."""

import pytest

import gridproof
from gridproof.formats.words.statements import read_rules_text

NINE = gridproof.load("size = 9")
STATED = {
    "": [
        "Standard Sudoku rules apply: fill the grid with the digits 1-9 so that no digit repeats in any row, column or 3x3 box.",
        "Place the numbers 1 to 9 exactly once in every row, column and region.",
        "Each row, column and box contains one of each of the digits 1 through 9.",
        "The grid is partly hidden by fog. Enter correct digits to lift it. No guessing is required.",
        "Fog of War: Correctly placed digits clear the fog from the surrounding cells, revealing more clues.",
        "Guessing is not necessary.",
        "Not all possible dots are necessarily shown.",
        "There is no negative constraint.",
        "Lines do not branch, cross or overlap.",
        "Digits may repeat along a line if other rules allow.",
    ],
    "killer; sum": [
        "Digits in a cage may not repeat, and add up to the small number in its top-left corner.",
        "Killer: The digits within each dashed cage are all different and total the clue (if given).",
        "Cages contain no repeated digits and sum to the indicated value.",
        "The number in the corner of a cage is the sum of its digits. No digit appears twice in a cage.",
        "Digits in cages must sum to the clue without repeating.",
        "Digits cannot repeat within a cage, which show their sums.",
    ],
    "sum": [
        "Cages show their sums.",
        "The clue in a cage gives the total of the digits in that cage. Digits may repeat in cages.",
    ],
    "kropki dot=black": [
        "Cells joined by a black dot have a ratio of 2:1.",
        "If two cells are separated by a black dot then one digit is twice the other.",
        "A black dot between two digits means that one is half of the other.",
        "Digits on either side of a black dot are in a 1:2 ratio (i.e. one is double the other).",
        "Black Kropki: A black dot between cells indicates that the value of one cell is twice the value of the other.",
    ],
    "kropki dot=white": [
        "Digits joined by a white dot differ by exactly one.",
        "White dots connect consecutive digits.",
        "Two cells with a white dot between them contain consecutive numbers (they have a difference of 1).",
        "Digits separated by a white circle are consecutive.",
    ],
    "kropki dot=white by=2": ["Digits joined by a white dot differ by 2."],
    "kropki dot=black by=3": ["Digits joined by a black dot are in a 1:3 ratio."],
    "sum sum=7": ["Digits joined by a red dot add up to 7."],
    "sum sum=10; sum sum=5": [
        "XV: Cells joined by an X sum to ten, and cells joined by a V sum to five.",
        "Digits separated by an X or V sum to 10 or 5 respectively.",
        "Pairs of digits marked with an X have a sum of 10. Pairs marked with a V have a sum of 5.",
    ],
    "sum sum=10; all given": [
        "Digits separated by an X sum to 10 (all are given).",
        "Digits separated by an X sum to 10. All possible Xs are given.",
    ],
    "whisper difference=5": [
        "Neighbouring digits on a green line must be at least 5 apart.",
        "German Whispers (green): Two cells directly connected by a green line have a difference of five or more.",
        "Along green lines, consecutive digits on the line differ by at least 5.",
        "The difference between adjacent digits on a green line is at least 5.",
        "Digits along a green line must differ from their neighbours by at least 5.",
        "Digits next to each other on a green line differ by a minimum of 5.",
    ],
    "whisper": ["Green lines are German whispers.", "German whisper lines (green)."],
    "renban": [
        "Each purple line contains a set of consecutive digits in any order.",
        "Digits on a pink line form a non-repeating run of consecutive numbers, not necessarily in order.",
        "Digits on a purple line form a consecutive set. They can be in any order.",
        "A purple renban line holds consecutive digits with no repeats, arranged in any order.",
    ],
    "nabner": [
        "No two digits anywhere on a gold line may be consecutive or the same.",
        "Nabner: Digits on a yellow line cannot repeat, and no two of them are consecutive, regardless of their position on the line.",
    ],
    "thermo": [
        "Digits on a thermometer get larger as they move away from the bulb.",
        "Thermometers: Numbers rise along the line from the bulb to the tip(s).",
        "Starting from the round end, digits along a thermo must strictly increase.",
        "Digits along a thermometer increase from the bulb end (not necessarily consecutively).",
        "Digits on thermometers are in increasing order, starting with the smallest digit in the bulb.",
    ],
    "thermo slow=true": [
        "Along a slow thermometer, digits increase or stay the same from bulb to tip.",
        "Digits on a thermometer never decrease from the bulb.",
    ],
    "arrow; pill-arrow": [
        "The digit in a circle is the sum of the digits along its arrow.",
        "Digits along an arrow add up to the number in the attached circle. Digits may repeat on arrows.",
        "The sum of the digits on an arrow is equal to the digit in its connected circle.",
        "Digits on an arrow sum to the two-digit number in the pill (read left to right).",
        "Circled digits are the sum of the digits on the attached arrow.",
    ],
    "palindrome": [
        "Digits on a grey line read the same forwards and backwards.",
        "The digits along a grey line form a palindrome, i.e. they read the same from either end.",
    ],
    "between": [
        "Digits on a line must lie strictly between the digits in the circles at its ends.",
        "Between lines: Digits along a line must be larger than one circled digit and smaller than the other.",
    ],
    "double-arrow": [
        "The digits on a line between two circles sum to the same total as the digits in the circles.",
        "Double arrows: The sum of the digits along a line equals the sum of the digits in the two circles at its ends.",
    ],
    "lockout difference=4": [
        "Digits on a line cannot be between or equal to the digits in its diamonds. The two diamonds differ by at least 4."
    ],
    "zipper": [
        "Digits equidistant from the middle of a lavender line add up to the digit in the middle.",
        "Zipper lines: Pairs of digits the same distance from the centre of a line (marked with a spot) sum to the central digit.",
    ],
    "region-sum": [
        "Box borders cut a blue line into sections that all have the same total.",
        "The digits on a blue line have the same sum in every box that it passes through. Different lines may have different sums.",
        "Box borders divide a blue line into segments. Each segment of a line has the same sum.",
        "For each line, digits on the line have an equal sum N within each box it passes through. If a line passes through the same box more than once, each individual segment of such a line within that box sums to N separately.",
        "Region sum lines: The 3x3 box borders divide each blue line into segments of equal sum (this sum can vary between lines).",
    ],
    "sum-line sum=10": [
        "A grey line can be split into one or more non-overlapping segments that each sum to 10."
    ],
    "entropic": [
        "Any three successive cells on an orange line hold a low digit (1, 2, 3), a middle digit (4, 5, 6) and a high digit (7, 8, 9).",
        "Every set of 3 adjacent digits along a peach line must include one from each of 1-3, 4-6 and 7-9.",
    ],
    "modular": [
        "Any three adjacent digits on a teal line contain one from each of {1,4,7}, {2,5,8} and {3,6,9}.",
        "Three consecutive digits on a teal line have different remainders when divided by 3.",
    ],
    "modular modulus=2": [
        "Digits along a red line alternate between odd and even.",
        "Parity lines: Adjacent digits on a red line have opposite parity.",
        "Each pair of neighbours on a red line has one odd and one even digit.",
    ],
    "equal-sums": ["Every line sums to the same total."],
    "parity parity=odd; parity parity=even": [
        "Grey circles hold odd digits, and grey squares hold even digits.",
        "Odd/Even: A digit in a grey circle must be odd; a digit in a grey square must be even.",
    ],
    "maximum": [
        "A digit in a grey cell is greater than all orthogonally adjacent digits.",
        "Maximum cells (with arrows pointing outwards) are larger than their four orthogonal neighbours.",
    ],
    "quadruple": [
        "Digits in a circle must appear at least once in the four cells around it.",
        "Quadruples: Each number in a white circle must be placed in one of the 4 cells touching that circle.",
        "Clues in circles show digits that appear in the surrounding 2x2 area.",
    ],
    "inequality": ["The inequality sign points to the smaller of the two digits."],
    "counting-circles together=true": [
        "A digit in a circle tells how many circles contain that digit.",
        "Counting circles: A circled digit indicates the number of times that digit appears in circles.",
        "A digit N in a circle appears in exactly N circles.",
    ],
    "sandwich": [
        "Clues outside the grid give the sum of the digits sandwiched between the 1 and the 9 in that row/column."
    ],
    "x-sum": [
        "A number outside the grid is the sum of the first X digits from that side, where X is the digit nearest to the clue.",
        "X-Sums: Clues outside the grid show the total of the first N cells in that row or column, where N is the digit in the first cell.",
    ],
    "skyscraper": [
        "Each digit is the height of a building. Clues outside the grid show how many buildings are seen from there. Taller buildings hide shorter ones.",
        "Skyscrapers: A clue outside the grid tells how many digits are visible from that direction, with larger digits blocking the view of smaller digits.",
    ],
    "little-killer": [
        "Numbers outside the grid give the sum of the indicated diagonal, which may contain repeats.",
        "Digits along a marked diagonal sum to the clue outside the grid.",
    ],
    "numbered-room": [
        "A clue outside the grid gives the digit in the Nth cell from that side, where N is the digit in the first cell."
    ],
    "indexer": ["A digit in a red cell gives the column in which its own column number appears in that row."],
    "anti-knight": [
        "Cells a chess knight's move apart cannot contain the same digit.",
        "Identical digits may not be a knight's move away from each other.",
        "No two cells separated by a knight's move may share the same digit.",
        "Anti-Knight: The same digit cannot appear within a knight's move of itself.",
    ],
    "anti-king": ["Digits that touch diagonally must be different."],
    "disjoint-groups": [
        "Cells in the same position in different boxes cannot contain the same digit.",
        "A digit may not appear in the same position in two different boxes.",
        "Disjoint groups: Digits cannot repeat in the same relative position within the 3x3 boxes.",
    ],
    "non-consecutive": ["Cells that share an edge may not contain consecutive digits."],
    "non-consecutive differences=[] sums=[5, 10]": ["No two adjacent cells sum to 5 or 10."],
    "dutch-flatmates": ["Every 5 has a 1 directly above it or a 9 directly below it, or both."],
    "global-entropy": [
        "Every 2x2 square contains a low digit (123), a middle digit (456) and a high digit (789)."
    ],
    "doublers": [
        "There is one doubler in each row, column and box. Each digit is in exactly one doubler. A doubler is worth twice its digit.",
        "Doublers: Nine cells, one in each row, column and box, are doublers. A digit in a doubler counts as double its value. Each of the digits 1-9 is doubled exactly once.",
    ],
    "doublers distinct=false": [
        "Each row, column and box has exactly one doubler cell, whose value is double its digit."
    ],
}  # fmt: skip
CHANGED = [
    "Digits on a green line differ by at most 5.",
    "Adjacent digits on a green line differ by exactly 5.",
    "Adjacent digits on one green line differ by at least 5.",
    "Adjacent digits on a green line do not differ by at least 5.",
    "Adjacent odd digits on a green line differ by at least 5.",
    "Adjacent digits on a green line differ by at least 5, except in box 5.",
    "Adjacent digits on a green line differ by at least 5 or are equal.",
    "Adjacent digits on a purple line are consecutive.",
    "Digits on a purple line form a consecutive set in order.",
    "Digits on a purple line may form a consecutive set.",
    "Purple lines contain a set of consecutive digits. Each line has a different set.",
    "Digits on a purple line are consecutive in any order and may repeat.",
    "Digits increase towards the bulb of a thermometer.",
    "Digits on a thermometer increase by 2 from the bulb.",
    "The bulbs of the thermometers increase.",
    "Digits on arrows and thermometers increase from the bulb.",
    "The digit in a circle is the product of the sum on its arrow.",
    "The digits in the circles sum to the digit on the arrow.",
    "An arrow shows the sum of its circles.",
    "Digits on an arrow sum to the digit in a different circle.",
    "Digits on an arrow sum to double the digit in the circle.",
    "Digits on an arrow sum to the circle, and the digit in the circle appears on the arrow.",
    "Digits on an arrow sum to the circle. All circles are equal.",
    "Cage totals are all different.",
    "Digits in cages sum to the clue, and these are different.",
    "No two cages contain the same digit.",
    "Each cage contains a different set of digits.",
    "Digits in a cage sum to less than the clue.",
    "Digits in a cage do not sum to the clue.",
    "A digit in a cage is the sum of the cage.",
    "Digits in cages sum to 12.",
    "Some cages sum to the clue.",
    "All consecutive digits are joined by a white dot.",
    "Every pair that sums to 10 is marked with an X.",
    "Odd digits can only appear in circles.",
    "Digits joined by a white dot are not consecutive.",
    "Digits joined by a white dot are consecutive or in a 1:2 ratio.",
    "Digits joined by an X sum to 10 or 15.",
    "Digits joined by an X sum to at least 10.",
    "Digits joined by a V sum to 10.",
    "Box borders divide a blue line into segments with different sums.",
    "Box borders divide blue lines into segments. All lines have the same sum.",
    "Box borders divide a blue line into segments with the same sum. This sum is the same for all lines.",
    "Box borders divide a blue line into segments with the same sum. No two lines have the same sum.",
    "A blue line has the same sum in each box. If it re-enters a box, all its digits in that box are summed.",
    "Digits equidistant from the centre of a line have the same sum.",
    "Any three digits in a row on a line are low, middle and high. The middle digit of a line is high.",
    "Digits in a circle do not appear in the surrounding cells.",
    "Exactly one of the digits in a circle appears in the surrounding cells.",
    "A digit in a circle tells how many circles in its row contain that digit.",
    "A digit in a circle tells how many circles do not contain that digit.",
    "Clues outside the grid give the sum of the digits that are not between 1 and 9.",
    "Clues outside the grid give the sum of the digits between 2 and 8.",
    "Clues outside the grid give the sum of the first X digits, where X is the last digit.",
    "Cells a knight's move apart cannot be consecutive.",
    "Cells a knight's move apart in the same box cannot contain the same digit.",
    "Every digit is a knight's move from the same digit.",
    "Digits do not repeat on any diagonal.",
    "On a green line, adjacent digits are not consecutive.",
    "Digits in fog cells are odd.",
    "Each row, column and box has two doubler cells, whose value is double their digit.",
    "Each row and column has one doubler cell, whose value is double its digit.",
    "Each row, column and box has one doubler, worth twice its digit. Doublers are not in cages.",
    "Each row, column and box has one doubler, worth twice its digit. Each cage has one doubler.",
    "Each row, column and box has one doubler, worth twice its digit. Doublers appear on lines.",
    "Normal sudoku rules do not apply.",
    "Each row contains different digits to each column.",
    "The full rules are at https://example.com/rules.",
]  # fmt: skip


@pytest.mark.parametrize(("rules", "text"), [(r, t) for r, texts in STATED.items() for t in texts])
def test_what_is_stated(rules, text):
    read = read_rules_text(NINE, text)
    assert not read.unclear
    assert {each.rule for each in read.statements} - {""} == set(filter(None, rules.split("; ")))


@pytest.mark.parametrize("text", CHANGED)
def test_a_word_that_changes_the_rule_stops_it(text):
    assert read_rules_text(NINE, text).unclear
