{
 "format": "pac-explorer scene",
 "version": 1,
 "scene": {
  "class": "monotone-conjunction",
  "learner": "elimination",
  "drawing": false,
  "by_hand": false,
  "noise": 0.0,
  "seed": 0,
  "trial": 0,
  "m": 0,
  "epsilon": 0.1,
  "delta": 0.05,
  "time_limit": 10.0,
  "order": 0,
  "distribution": "uniform",
  "view": {
   "hidden": [
    "charts",
    "class",
    "distribution",
    "domain",
    "draws",
    "goal",
    "hide",
    "learner",
    "noise",
    "promise",
    "seed",
    "target"
   ]
  },
  "examples": {
   "type": "bits",
   "variables": [
    "z1",
    "z2",
    "z3",
    "z4",
    "z5"
   ],
   "rows": [
    "01101 +",
    "11011 +",
    "11001 +",
    "00101 -",
    "11000 -",
    "01001 -"
   ]
  }
 },
 "other": {
  "class": "rectangle",
  "learner": "tightest-fit",
  "drawing": false,
  "by_hand": true,
  "noise": 0.0,
  "seed": 0,
  "trial": 0,
  "m": 3,
  "epsilon": 0.1,
  "delta": 0.05,
  "time_limit": 10.0,
  "order": 0,
  "target": "[0.2, 0.8] x [0.2, 0.8]",
  "distribution": "uniform",
  "view": {},
  "examples": {
   "type": "reals",
   "variables": [
    "x",
    "y"
   ],
   "rows": [
    "0.7782281590822414 0.6253159338161659 -",
    "0.6801371360259291 0.7192401150697064 +",
    "0.808328037936001 0.9039804329758973 -"
   ]
  }
 },
 "task": {
  "title": "Leave no conjunction",
  "text": "Add the fewest rows that leave no monotone conjunction.\n\nTo hand in, use File > Save and Export.",
  "goal": "break-conjunction",
  "scene": {
   "class": "monotone-conjunction",
   "learner": "elimination",
   "drawing": false,
   "by_hand": false,
   "noise": 0.0,
   "seed": 0,
   "trial": 0,
   "m": 0,
   "epsilon": 0.1,
   "delta": 0.05,
   "time_limit": 10.0,
   "order": 0,
   "distribution": "uniform",
   "view": {
    "hidden": [
     "charts",
     "class",
     "distribution",
     "domain",
     "draws",
     "goal",
     "hide",
     "learner",
     "noise",
     "promise",
     "seed",
     "target"
    ]
   },
   "examples": {
    "type": "bits",
    "variables": [
     "z1",
     "z2",
     "z3",
     "z4",
     "z5"
    ],
    "rows": [
     "01101 +",
     "11011 +",
     "11001 +",
     "00101 -",
     "11000 -"
    ]
   }
  }
 }
}
