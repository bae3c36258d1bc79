# Logs of the boat in still water. To simulate some:
#   boat evaluate boat:helmsman --set current_mps=0 --episodes 6 --out logs
robot: boat
time: {column: t}
columns:
  position: [x, y, z]
  quaternion_xyzw: [qx, qy, qz, qw]
  inputs: {left: left, right: right}
train:
  - logs/episodes/0.csv
  - logs/episodes/1.csv
  - logs/episodes/2.csv
  - logs/episodes/3.csv
  - logs/episodes/4.csv
test: [logs/episodes/5.csv]
