<?xml version="1.0"?>
<package format="2">
  <name>eyas</name>
  <version>0.1.0</version>
  <description>Eyas' policies and its simulator as nodes. It is built with plain CMake.</description>
  <maintainer email="eyas@example.invalid">The Eyas authors</maintainer>
  <license>Apache-2.0</license>
  <depend>roscpp</depend>
</package>
