question: Which model teaches the best controller, from the same log and with the same budget? Each is scored on the stand-in.
recipe: blimp
seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
compare: cost
set: {task: yaw, rl.steps: 300000, rl.validations: 2}
variants:
  enhanced: {learn_on: enhanced}
  physics: {learn_on: physics}
  gp: {learn_on: gp}
  pid: {learn_on: enhanced, controller.kind: pid}
