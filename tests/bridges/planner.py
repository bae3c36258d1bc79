"""A planner with EGO-Planner's topics, which flies straight at its goal from where it is.

Usage: planner.py [MODE MARKER]. `die`, `hang` and `freeze` happen in mid-flight, unless the file
MARKER shows that they already have. `wander` starts every third trajectory a metre aside.
"""

import os
import signal
import sys
from pathlib import Path
from typing import Any

import numpy as np
import rospy
from genpy.dynamic import generate_dynamic
from geometry_msgs.msg import Point
from nav_msgs import msg
from sensor_msgs.msg import Image

POINT = "=" * 80 + "\nMSG: geometry_msgs/Point\nfloat64 x\nfloat64 y\nfloat64 z\n"
Bspline = generate_dynamic(
    "plan_manage/Bspline",
    "int32 order\nint64 traj_id\ntime start_time\nfloat64[] knots\n"
    "geometry_msgs/Point[] pos_pts\nfloat64[] yaw_pts\nfloat64 yaw_dt\n" + POINT,
)["plan_manage/Bspline"]
SPAN_S = 0.25


def vector(message: Any) -> np.ndarray:
    return np.array([message.x, message.y, message.z])


def plan(odometry: Any, goal: np.ndarray, speed: float, aside: float = 0) -> Any:
    position = vector(odometry.pose.pose.position) + [0, aside, 0]
    velocity = vector(odometry.twist.twist.linear)
    points = [position + i * SPAN_S * velocity for i in (-1, 0, 1)]
    for _ in range(9):
        way = goal - points[-1]
        velocity += 0.5 * (way * min(1.5, speed / np.linalg.norm(way)) - velocity)
        points.append(points[-1] + SPAN_S * velocity)
    knots = SPAN_S * (np.arange(len(points) + 4) - 3)
    return Bspline(3, 0, odometry.header.stamp, knots, [Point(*p) for p in points], [], 0)


def main(mode: str = "", marker: str = "") -> None:
    rospy.init_node("planner", disable_rosout=True, disable_signals=True)
    latest: dict[str, Any] = {}
    topics = {
        "/odom": msg.Odometry,
        "/waypoint_generator/waypoints": msg.Path,
        "/depth/image_raw": Image,
    }
    for topic, kind in topics.items():
        rospy.Subscriber(
            topic, kind, lambda got: latest.update({type(got).__name__: got}), tcp_nodelay=True
        )
    publisher = rospy.Publisher("/planning/bspline", Bspline, tcp_nodelay=True, queue_size=5)
    count = 0
    while True:
        rospy.sleep(0.3)
        if len(latest) < len(topics):
            continue
        count += 1
        if count == 4 and mode in ("die", "hang", "freeze") and not Path(marker).exists():
            Path(marker).touch()
            while mode == "hang":
                pass
            if mode == "freeze":
                signal.pause()
            print("out of cheese", flush=True)
            os._exit(1)
        goal = vector(latest["Path"].poses[0].pose.position)
        aside = float(mode == "wander" and count % 3 == 0)
        publisher.publish(
            plan(latest["Odometry"], goal, float(os.getenv("EYAS_SPEED_MPS", 2)), aside)
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
