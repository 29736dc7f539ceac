"""Proofs of the course, cut into steps that can be shuffled or spoiled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProofStep:
    """A step, in Markdown, with plain sentences about it."""

    text: str
    needs: tuple[int, ...]  # the steps that must come before it
    gives: str  # what a later step takes from it
    why: str  # it is right
    spoiled: str = ""
    fault: str = ""  # of the spoiled form


@dataclass(frozen=True)
class Proof:
    """A claim and its steps, in one valid order."""

    page: tuple[str, str]  # of the course, where it is given
    claim: str
    steps: tuple[ProofStep, ...]


_FINITE = Proof(
    ("07-counting-hypotheses", "The finite-class theorem"),
    r"In a finite class, some consistent hypothesis has $\trueerr(h) > \varepsilon$ with probability at most "
    r"$|\mathcal H| e^{-\varepsilon\m}$.",
    (
        ProofStep(
            r"Call $h$ bad if $\trueerr(h) > \varepsilon$.",
            (),
            "the meaning of “bad”",
            "It only names the hypotheses that the claim is about.",
            r"Call $h$ bad if $\trainerr(h) > \varepsilon$.",
            "The claim is about the true error, and which hypotheses are bad must not depend on the sample.",
        ),
        ProofStep(
            r"A bad $h$ is right on one random example with probability at most $1 - \varepsilon$.",
            (0,),
            "the probability for one example",
            "A hypothesis is wrong on a random example with exactly its true error.",
            r"A bad $h$ is right on one random example with probability at most $\varepsilon$.",
            "It is wrong with probability above ε, so it is right with probability below 1 − ε.",
        ),
        ProofStep(
            r"By independence, it is right on all $\m$ examples with probability at most $(1 - \varepsilon)^\m$.",
            (1,),
            "the bound for one bad hypothesis",
            "The probabilities of independent events multiply.",
            r"By independence, it is right on all $\m$ examples with probability at most $1 - \varepsilon\m$.",
            "The probabilities of independent events multiply, which gives a power.",
        ),
        ProofStep(
            r"By the union bound, some bad $h$ is consistent with probability at most "
            r"$|\mathcal H| (1 - \varepsilon)^\m$.",
            (2,),
            "the bound for the whole class",
            "The union bound needs no independence, and at most |H| hypotheses are bad.",
            r"The hypotheses are independent, so some bad $h$ is consistent with probability at most "
            r"$|\mathcal H| (1 - \varepsilon)^\m$.",
            "All hypotheses see the same sample, so they are not independent. The reason is the union bound.",
        ),
        ProofStep(
            r"Since $1 - x \le e^{-x}$, that bound for the class is at most $|\mathcal H| e^{-\varepsilon\m}$.",
            (3,),
            "the end of the proof",
            "The line 1 − x lies below the exponential curve, which it touches at 0.",
        ),
    ),
)

_STRIPS = Proof(
    ("06-pac", "Proof: the union bound"),
    r"If the target rectangle has probability above $\varepsilon$, the tightest fit $h$ has "
    r"$\trueerr(h) > \varepsilon$ with probability at most $4 (1 - \varepsilon/4)^\m$. The distribution has a density.",
    (
        ProofStep(
            r"Along each side of the target, take a strip of probability $\varepsilon/4$.",
            (),
            "the strips",
            "The strips depend only on the target and the distribution, and not on the sample.",
            r"Along each side of the target, take a strip of area $\varepsilon/4$.",
            "The true error is a probability and not an area, and the distribution need not be uniform.",
        ),
        ProofStep(
            r"If every strip contains an example, then $h$ errs only in the strips, so $\trueerr(h) \le \varepsilon$.",
            (0,),
            "the link between the strips and the true error",
            "The tightest fit then reaches into each strip, and it never leaves the target.",
            r"If some strip contains an example, then $h$ errs only in the strips, so $\trueerr(h) \le \varepsilon$.",
            "One empty strip can leave a wide gap on its side, so every strip must contain an example.",
        ),
        ProofStep(
            r"A given strip is empty with probability $(1 - \varepsilon/4)^\m$.",
            (0,),
            "the probability for one strip",
            "Each of the independent examples misses the strip with probability 1 − ε/4.",
            r"A given strip is empty with probability $(\varepsilon/4)^\m$.",
            "That is the probability that every example falls into the strip.",
        ),
        ProofStep(
            r"Adding up, some strip is empty with probability at most $4 (1 - \varepsilon/4)^\m$.",
            (2,),
            "the probability that some strip is empty",
            "This is the union bound, which holds although the strips overlap.",
            r"Adding up, some strip is empty with probability exactly $4 (1 - \varepsilon/4)^\m$.",
            "Several strips can be empty at once, so the sum is only an upper bound.",
        ),
        ProofStep(
            r"A failure needs an empty strip, so its probability is at most that sum.",
            (1, 3),
            "the end of the proof",
            "An event that implies another is at most as likely as the other.",
        ),
    ),
)

_ERM = Proof(
    ("13-uniform-convergence", "Why ERM is nearly best"),
    r"If $\m \ge \frac{2}{\varepsilon^2} \ln \frac{2|\mathcal H|}{\delta}$, then with probability at least "
    r"$1 - \delta$ the choice $h$ of ERM is within $\varepsilon$ of the best hypothesis $g$.",
    (
        ProofStep(
            r"For each fixed hypothesis, the two errors differ by more than $\varepsilon/2$ with probability at most "
            r"$2e^{-\m\varepsilon^2/2}$.",
            (),
            "the bound for one hypothesis",
            "This is Hoeffding's inequality, for a hypothesis that does not depend on the sample.",
            r"For the choice of ERM, the two errors differ by more than $\varepsilon/2$ with probability at most "
            r"$2e^{-\m\varepsilon^2/2}$.",
            "Hoeffding's inequality needs a hypothesis that is fixed before the sample is drawn.",
        ),
        ProofStep(
            r"By the union bound, with probability at least $1 - \delta$ no hypothesis has a gap above "
            r"$\varepsilon/2$. Assume this.",
            (0,),
            "the assumption that every gap is small",
            "The |H| failure probabilities add up to at most δ, by the choice of m.",
            r"By the union bound, for every sample no hypothesis has a gap above $\varepsilon/2$. Assume this.",
            "Some samples are misleading. The statement holds only with probability at least 1 − δ.",
        ),
        ProofStep(
            r"Then $\trueerr(h) \le \trainerr(h) + \varepsilon/2$, and $\trainerr(g) \le \trueerr(g) + \varepsilon/2$.",
            (1,),
            "the two inequalities between training error and true error",
            "The bound on the gap holds for all hypotheses at once, and so for these two.",
        ),
        ProofStep(
            r"By the definition of ERM, $\trainerr(h) \le \trainerr(g)$.",
            (),
            "the comparison of the training errors",
            "No hypothesis has a smaller training error than the choice of ERM.",
            r"By the definition of ERM, $\trainerr(g) \le \trainerr(h)$.",
            "ERM minimizes the training error, so the inequality goes the other way.",
        ),
        ProofStep(
            r"Chaining the three inequalities gives $\trueerr(h) \le \trueerr(g) + \varepsilon$.",
            (2, 3),
            "the end of the proof",
            "The two halves of ε add up.",
        ),
    ),
)

_SOLVING = Proof(
    ("07-counting-hypotheses", "The finite-class theorem"),
    r"If $\m \ge \frac{1}{\varepsilon} \ln \frac{|\mathcal H|}{\delta}$, then "
    r"$|\mathcal H| (1 - \varepsilon)^\m \le \delta$.",
    (
        ProofStep(
            r"Multiplying the assumption by $-\varepsilon$ gives $-\varepsilon\m \le \ln \frac{\delta}{|\mathcal H|}$.",
            (),
            "the bound on the exponent",
            "A negative factor turns the inequality round, and a minus sign turns the fraction in a logarithm over.",
            r"Multiplying the assumption by $-\varepsilon$ gives $-\varepsilon\m \ge \ln \frac{\delta}{|\mathcal H|}$.",
            "A negative factor turns the inequality round.",
        ),
        ProofStep(
            r"Taking the exponential of both sides gives $e^{-\varepsilon\m} \le \delta / |\mathcal H|$.",
            (0,),
            "the bound on the exponential",
            "The exponential function is increasing, and undoes the natural logarithm.",
            r"Taking the exponential of both sides gives $e^{-\varepsilon\m} \le \ln(\delta / |\mathcal H|)$.",
            "The exponential must be taken of the right side too, where it undoes the logarithm.",
        ),
        ProofStep(
            r"For every $x$, we have $1 - x \le e^{-x}$.",
            (),
            "the inequality between 1 − x and the exponential",
            "The line 1 − x lies below the exponential curve, which it touches at 0.",
            r"For every $x$, we have $1 - x \ge e^{-x}$.",
            "The line lies below the curve. At x = 1, for example, 0 is less than 1/e.",
        ),
        ProofStep(
            r"With $x = \varepsilon$, its $\m$-th power is $(1 - \varepsilon)^\m \le e^{-\varepsilon\m}$.",
            (2,),
            "the bound on the power",
            "Neither side is negative, so a power keeps the inequality.",
            r"With $x = \varepsilon$, its $\m$-th power is $(1 - \varepsilon)^\m \le e^{-\varepsilon\m^2}$.",
            "The m-th power multiplies the exponent by m, and only once.",
        ),
        ProofStep(
            r"Chaining the two bounds gives $(1 - \varepsilon)^\m \le \delta / |\mathcal H|$, which is the claim.",
            (1, 3),
            "the end of the proof",
            "The power is at most the exponential, which is at most the fraction.",
        ),
    ),
)

_ELIMINATION = Proof(
    ("07-counting-hypotheses", "Proof: the bad columns"),
    r"If the target is a monotone conjunction of $n$ variables, the hypothesis $h$ of elimination has "
    r"$\trueerr(h) > \varepsilon$ with probability at most $n (1 - \varepsilon/n)^\m$.",
    (
        ProofStep(
            r"Call a variable bad if a random example is positive and has a 0 there with probability above "
            r"$\varepsilon/n$.",
            (),
            "the meaning of “bad”",
            "Those are the examples on which the variable causes an error, as long as it stays in h.",
            r"Call a variable bad if a random example is negative and has a 0 there with probability above "
            r"$\varepsilon/n$.",
            "Only a positive example with a 0 removes a variable, and only there does the variable cause an error.",
        ),
        ProofStep(
            r"If no bad variable survives, the errors of the survivors add up to at most $\varepsilon$.",
            (0,),
            "the link between bad variables and the true error",
            "Each error of h is a positive example with a 0 in some survivor, so the union bound applies.",
            r"If some bad variable is removed, the errors of the survivors add up to at most $\varepsilon$.",
            "A single bad variable that survives can cause a large error, so all of them must go.",
        ),
        ProofStep(
            r"A given bad variable survives $\m$ examples with probability at most $(1 - \varepsilon/n)^\m$.",
            (0,),
            "the probability for one variable",
            "Each of the independent examples removes it with probability above ε/n.",
            r"A given bad variable survives $\m$ examples with probability at most $(1 - \varepsilon)^\m$.",
            "An example removes a bad variable with a probability that may be little more than ε/n.",
        ),
        ProofStep(
            r"By the union bound, some bad variable survives with probability at most $n (1 - \varepsilon/n)^\m$.",
            (2,),
            "the probability that some bad variable survives",
            "At most n variables are bad, and the union bound needs no independence.",
            r"The bits are independent, so some bad variable survives with probability at most "
            r"$n (1 - \varepsilon/n)^\m$.",
            "The distribution is arbitrary, so the bits need not be independent. The reason is the union bound.",
        ),
        ProofStep(
            r"A failure needs a bad survivor, so its probability is at most that sum.",
            (1, 3),
            "the end of the proof",
            "An event that implies another is at most as likely as the other.",
        ),
    ),
)

_OCCAM = Proof(
    ("08-occam", "Occam's theorem"),
    r"With probability at least $1 - \delta$, every consistent $h$ in any of the finite classes "
    r"$\mathcal H_1, \mathcal H_2, \dots$ has "
    r"$\trueerr(h) \le \frac{1}{\m} \ln \frac{|\mathcal H_k| \, k(k + 1)}{\delta}$, "
    r"where $\mathcal H_k$ is its class.",
    (
        ProofStep(
            r"Before the sample is drawn, give class $k$ the share $\delta_k = \frac{\delta}{k(k + 1)}$.",
            (),
            "the shares of δ",
            "The shares are numbers of our own choosing, and do not depend on the sample.",
            r"After the sample is drawn, give class $k$ a share $\delta_k$ that suits the hypothesis that was found.",
            "The finite-class theorem needs a failure probability that is fixed before the sample is drawn.",
        ),
        ProofStep(
            r"By the finite-class theorem, the bound fails within class $k$ with probability at most $\delta_k$.",
            (0,),
            "the failure probability of one class",
            "The class is finite and fixed, and the bound is that of the theorem with δₖ in place of δ.",
            r"By the finite-class theorem, the bound fails within class $k$ with probability at least $\delta_k$.",
            "The theorem bounds the probability of a failure from above.",
        ),
        ProofStep(
            r"The shares add up to $\delta$, since $\frac{1}{k(k + 1)} = \frac1k - \frac{1}{k + 1}$.",
            (0,),
            "the sum of the shares",
            "In the sum of these differences, all terms cancel but the first, which is 1.",
            r"The shares add up to $\delta$, since $\frac{1}{k(k + 1)} = \frac1k + \frac{1}{k + 1}$.",
            "The two fractions must be subtracted. Only then do the terms of the sum cancel.",
        ),
        ProofStep(
            r"By the union bound, the bound fails in some class with probability at most $\sum_k \delta_k$.",
            (1,),
            "the failure probability of all classes together",
            "The union bound holds for an infinite sequence of events too.",
            r"By the union bound, the bound fails in some class with probability at most $\max_k \delta_k$.",
            "The union bound adds the probabilities up.",
        ),
        ProofStep(
            r"So a failure in any class has probability at most $\delta$.",
            (2, 3),
            "the end of the proof",
            "The probability is at most the sum of the shares, and that is δ.",
        ),
    ),
)

PROOFS = {1: (_FINITE, _SOLVING), 2: (_STRIPS, _ELIMINATION), 3: (_ERM, _OCCAM)}  # by level
