{
 "format": "pac-explorer scene",
 "version": 2,
 "scene": {
  "class": "half-space",
  "learner": "fewest-errors",
  "drawing": true,
  "noise": 0.1,
  "seed": 7,
  "trial": 2,
  "m": 40,
  "epsilon": 0.2,
  "delta": 0.01,
  "time_limit": 5.0,
  "order": 3,
  "target": "x + 2y > 1.5",
  "pinned": "[0.2, 0.8] x [0.1, 0.9]",
  "guess": "polygon((0, 0), (1, 0), (0, 1))",
  "distribution": "gaussian(0.5, 0.5, 0.2, 0.3, -0.4)",
  "test_distribution": "uniform",
  "view": {
   "panel": "algorithm",
   "focus": "chart",
   "step": 2,
   "hulls": false,
   "trials": 500,
   "rivals": [
    {
     "class": "rectangle",
     "learner": "tightest-fit"
    }
   ],
   "probe": [
    0.5,
    0.25
   ],
   "window": [
    -1.0,
    -1.0,
    2.0,
    2.0
   ],
   "hidden": [
    "noise",
    "seed"
   ]
  },
  "examples": {
   "type": "reals",
   "variables": [
    "x",
    "y"
   ],
   "rows": [
    "0.5 -1 +",
    "2 0 -"
   ]
  }
 },
 "other": {
  "class": "decision-list",
  "learner": "greedy",
  "k": 2,
  "distribution": "examples",
  "picks": [
   [
    1,
    -2
   ]
  ],
  "view": {},
  "examples": {
   "type": "bits",
   "variables": [
    "wings",
    "sky=sunny",
    "größe"
   ],
   "row_names": [
    "owl",
    "cat"
   ],
   "rows": [
    "101 +",
    "011 -"
   ]
  }
 }
}
