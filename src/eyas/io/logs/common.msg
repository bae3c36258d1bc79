# The layouts of common ROS 2 messages, for bags from before Iron, which store none.

MSG: builtin_interfaces/Time
int32 sec
uint32 nanosec

MSG: builtin_interfaces/Duration
int32 sec
uint32 nanosec

MSG: rosgraph_msgs/Clock
builtin_interfaces/Time clock

MSG: rcl_interfaces/Log
builtin_interfaces/Time stamp
uint8 level
string name
string msg
string file
string function
uint32 line

MSG: std_msgs/Header
builtin_interfaces/Time stamp
string frame_id

MSG: std_msgs/MultiArrayDimension
string label
uint32 size
uint32 stride

MSG: std_msgs/MultiArrayLayout
MultiArrayDimension[] dim
uint32 data_offset

MSG: std_msgs/Bool
bool data

MSG: std_msgs/String
string data

MSG: std_msgs/Float32
float32 data

MSG: std_msgs/Float64
float64 data

MSG: std_msgs/Int8
int8 data

MSG: std_msgs/Int16
int16 data

MSG: std_msgs/Int32
int32 data

MSG: std_msgs/Int64
int64 data

MSG: std_msgs/UInt8
uint8 data

MSG: std_msgs/UInt16
uint16 data

MSG: std_msgs/UInt32
uint32 data

MSG: std_msgs/UInt64
uint64 data

MSG: std_msgs/Float32MultiArray
MultiArrayLayout layout
float32[] data

MSG: std_msgs/Float64MultiArray
MultiArrayLayout layout
float64[] data

MSG: std_msgs/Int16MultiArray
MultiArrayLayout layout
int16[] data

MSG: std_msgs/Int32MultiArray
MultiArrayLayout layout
int32[] data

MSG: std_msgs/UInt8MultiArray
MultiArrayLayout layout
uint8[] data

MSG: std_msgs/UInt16MultiArray
MultiArrayLayout layout
uint16[] data

MSG: geometry_msgs/Vector3
float64 x
float64 y
float64 z

MSG: geometry_msgs/Point
float64 x
float64 y
float64 z

MSG: geometry_msgs/Quaternion
float64 x
float64 y
float64 z
float64 w

MSG: geometry_msgs/Pose
Point position
Quaternion orientation

MSG: geometry_msgs/Pose2D
float64 x
float64 y
float64 theta

MSG: geometry_msgs/Transform
Vector3 translation
Quaternion rotation

MSG: geometry_msgs/Twist
Vector3 linear
Vector3 angular

MSG: geometry_msgs/Accel
Vector3 linear
Vector3 angular

MSG: geometry_msgs/Wrench
Vector3 force
Vector3 torque

MSG: geometry_msgs/PointStamped
Header header
Point point

MSG: geometry_msgs/QuaternionStamped
Header header
Quaternion quaternion

MSG: geometry_msgs/PoseStamped
Header header
Pose pose

MSG: geometry_msgs/TwistStamped
Header header
Twist twist

MSG: geometry_msgs/AccelStamped
Header header
Accel accel

MSG: geometry_msgs/WrenchStamped
Header header
Wrench wrench

MSG: geometry_msgs/Vector3Stamped
Header header
Vector3 vector

MSG: geometry_msgs/TransformStamped
Header header
string child_frame_id
Transform transform

MSG: geometry_msgs/PoseWithCovariance
Pose pose
float64[36] covariance

MSG: geometry_msgs/PoseWithCovarianceStamped
Header header
PoseWithCovariance pose

MSG: geometry_msgs/TwistWithCovariance
Twist twist
float64[36] covariance

MSG: geometry_msgs/TwistWithCovarianceStamped
Header header
TwistWithCovariance twist

MSG: tf2_msgs/TFMessage
geometry_msgs/TransformStamped[] transforms

MSG: nav_msgs/Odometry
Header header
string child_frame_id
geometry_msgs/PoseWithCovariance pose
geometry_msgs/TwistWithCovariance twist

MSG: nav_msgs/Path
Header header
geometry_msgs/PoseStamped[] poses

MSG: sensor_msgs/Imu
Header header
geometry_msgs/Quaternion orientation
float64[9] orientation_covariance
geometry_msgs/Vector3 angular_velocity
float64[9] angular_velocity_covariance
geometry_msgs/Vector3 linear_acceleration
float64[9] linear_acceleration_covariance

MSG: sensor_msgs/MagneticField
Header header
geometry_msgs/Vector3 magnetic_field
float64[9] magnetic_field_covariance

MSG: sensor_msgs/FluidPressure
Header header
float64 fluid_pressure
float64 variance

MSG: sensor_msgs/Range
Header header
uint8 radiation_type
float32 field_of_view
float32 min_range
float32 max_range
float32 range

MSG: sensor_msgs/NavSatStatus
int8 status
uint16 service

MSG: sensor_msgs/NavSatFix
Header header
NavSatStatus status
float64 latitude
float64 longitude
float64 altitude
float64[9] position_covariance
uint8 position_covariance_type

MSG: sensor_msgs/JointState
Header header
string[] name
float64[] position
float64[] velocity
float64[] effort

MSG: sensor_msgs/Joy
Header header
float32[] axes
int32[] buttons

MSG: sensor_msgs/BatteryState
Header header
float32 voltage
float32 temperature
float32 current
float32 charge
float32 capacity
float32 design_capacity
float32 percentage
uint8 power_supply_status
uint8 power_supply_health
uint8 power_supply_technology
bool present
float32[] cell_voltage
float32[] cell_temperature
string location
string serial_number

MSG: sensor_msgs/LaserScan
Header header
float32 angle_min
float32 angle_max
float32 angle_increment
float32 time_increment
float32 scan_time
float32 range_min
float32 range_max
float32[] ranges
float32[] intensities

MSG: sensor_msgs/Image
Header header
uint32 height
uint32 width
string encoding
uint8 is_bigendian
uint32 step
uint8[] data

MSG: sensor_msgs/CompressedImage
Header header
string format
uint8[] data

MSG: sensor_msgs/RegionOfInterest
uint32 x_offset
uint32 y_offset
uint32 height
uint32 width
bool do_rectify

MSG: sensor_msgs/CameraInfo
Header header
uint32 height
uint32 width
string distortion_model
float64[] d
float64[9] k
float64[9] r
float64[12] p
uint32 binning_x
uint32 binning_y
RegionOfInterest roi
