"""Formulas as lecturers write them, each with the signs that LaTeX sets for it: a base comes before its scripts."""

AS_LECTURERS_WRITE = {
    r"\mathop{\mathbb{E}}_{S \sim D^m}[L_S(h)]": "𝔼𝑆∼𝐷𝑚[𝐿𝑆(ℎ)]",
    r"\operatorname*{argmin}_{h \in \mathcal{H}} L_S(h)": "argminℎ∈ℋ𝐿𝑆(ℎ)",
    r"\bigl\{ x : h(x) = 1 \bigr\}": "{𝑥:ℎ(𝑥)=1}",
    r"\text{for all $h$ in } \mathcal H": "forallℎinℋ",
    r"\mathbb R^d \to \mathbb{1}[x]": "ℝ𝑑→𝟙[𝑥]",
    r"h(x) \not= y": "ℎ(𝑥)≠𝑦",
    r"\begin{aligned} \Pr[A] &\le (1-\epsilon)^m \\ &\le e^{-\epsilon m} \end{aligned}": "Pr[𝐴]≤(1−𝜖)𝑚≤𝑒−𝜖𝑚",
    r"\begin{align*} a &= b \\ c &= d \end{align*}": "𝑎=𝑏𝑐=𝑑",
    r"\begin{gather*} a = b \\ c = d \end{gather*}": "𝑎=𝑏𝑐=𝑑",
    r"h(x) = \begin{cases} 1 & \text{if } x \ge a \\ 0 & \text{otherwise} \end{cases}": "ℎ(𝑥)={1if𝑥≥𝑎0otherwise",
    r"\sum_{i=0}^{d} \binom{m}{i} \le \left(\frac{em}{d}\right)^d": "∑𝑖=0𝑑(𝑚𝑖)≤(𝑒𝑚𝑑)𝑑",
    r"\underbrace{(z_1 \lor \dots \lor z_k)}_{k \text{ literals}}": "(𝑧1∨···∨𝑧𝑘)⏟𝑘literals",
    r"m \ge \left\lceil \frac{\log(|\mathcal{H}|/\delta)}{\epsilon} \right\rceil \label{a}": "𝑚≥⌈log(|ℋ|/𝛿)𝜖⌉",
    r"\Pr_{x\sim D}[h(x)\neq c(x)] \tag{1}": "Pr𝑥∼𝐷[ℎ(𝑥)≠𝑐(𝑥)](1)",
    r"\lVert \mathbf{w} \rVert \langle \boldsymbol{w}, \bm{x} \rangle": "‖𝐰‖⟨𝒘,𝒙⟩",
    r"\hat{R}_S(h) \coloneqq \overline{z_2} \widetilde{O}(n)": "𝑅\u0302𝑆(ℎ)≔𝑧2𝑂\u0303(𝑛)",
    r"\sup_{\substack{h \in H \\ L_S(h)=0}} L_D(h) \stackrel{\text{def}}{=} \overset{iid}{\sim}": (
        "supℎ∈𝐻𝐿𝑆(ℎ)=0𝐿𝐷(ℎ)=def∼𝑖𝑖𝑑"
    ),
    r"\mathfrak{R}_m(\mathscr{H}) \mathds{1}": "ℜ𝑚(ℋ)𝟙",
    r"\newcommand{\err}{\mathrm{err}} \err_D(h)": "err𝐷(ℎ)",
    r"\sqrt{\frac{2d\ln\frac{em}{d}}{m}} \quad \Big| \; \left\{ h \;\middle|\; \frac{1}{2} \right\}": (
        "√2𝑑ln𝑒𝑚𝑑𝑚|{ℎ|12}"
    ),
    r"{m \choose d} \implies \iff {\cal H} {\rm err}": "(𝑚𝑑)⟹⟺ℋerr",
}
