{
 "format": "pac-explorer scene",
 "version": 3,
 "scene": {
  "class": "monotone-conjunction",
  "learner": "elimination",
  "noise": 0.0,
  "m": 10,
  "epsilon": 0.1,
  "delta": 0.05,
  "target": "z1 & z2 & z4",
  "online": "elimination",
  "aside": {
   "by_hand": {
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
   },
   "edited": {
    "type": "bits",
    "variables": [
     "z1",
     "z2",
     "z3",
     "z4",
     "z5"
    ],
    "rows": [
     "00110 -",
     "00010 -",
     "00100 -",
     "01100 -",
     "01110 -",
     "10101 -",
     "11111 +",
     "11001 -",
     "11010 +",
     "00101 -",
     "11111 +"
    ]
   }
  },
  "view": {},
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
    "00001 -"
   ]
  }
 }
}
