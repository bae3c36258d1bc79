// Pipes samples to and from Fast DDS, which is ROS 2's default and shares no code with Cyclone.
// Each argument is `read|write sensor|reliable|latched TOPIC TYPE`. A line of input or of output is
// a topic and a sample's bytes in hexadecimal.

#include <iostream>
#include <map>
#include <mutex>
#include <sstream>

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/DataReaderListener.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>

namespace {

using namespace eprosima::fastdds::dds;
using namespace eprosima::fastrtps::rtps;

constexpr std::string_view digits = "0123456789abcdef";

/// A sample is a string of hexadecimal digits.
struct HexType final : TopicDataType {
  explicit HexType(const std::string& name) {
    setName(name.c_str());
    m_typeSize = 1024;
    auto_fill_type_object(false);
    auto_fill_type_information(false);
  }
  bool serialize(void* sample, SerializedPayload_t* payload) override {
    const std::string& hex = *static_cast<std::string*>(sample);
    for (payload->length = 0; 2 * size_t{payload->length} < hex.size(); ++payload->length) {
      const char* pair = &hex[2 * size_t{payload->length}];
      payload->data[payload->length] = octet(16 * digits.find(pair[0]) + digits.find(pair[1]));
    }
    payload->encapsulation = CDR_LE;
    return true;
  }
  bool deserialize(SerializedPayload_t* payload, void* sample) override {
    std::string& hex = *static_cast<std::string*>(sample) = "";
    for (uint32_t i = 0; i < payload->length; ++i) {
      hex += {digits[payload->data[i] / 16], digits[payload->data[i] % 16]};
    }
    return true;
  }
  std::function<uint32_t()> getSerializedSizeProvider(void* sample) override {
    return [sample] { return uint32_t(static_cast<std::string*>(sample)->size() / 2); };
  }
  void* createData() override { return new std::string; }
  void deleteData(void* sample) override { delete static_cast<std::string*>(sample); }
  bool getKey(void* /*sample*/, InstanceHandle_t* /*key*/, bool /*md5*/) override { return false; }
};

struct Printer final : DataReaderListener {
  std::mutex printing;

  void on_data_available(DataReader* reader) override {
    const std::lock_guard lock(printing);
    std::string hex;
    for (SampleInfo info; reader->take_next_sample(&hex, &info) == ReturnCode_t::RETCODE_OK;) {
      if (info.valid_data)
        std::cout << reader->get_topicdescription()->get_name() << ' ' << hex << '\n';
    }
    std::cout.flush();
  }
};

template <class Qos>
Qos qos_of(const std::string& delivery) {
  Qos qos;
  qos.reliability().kind =
      delivery == "sensor" ? BEST_EFFORT_RELIABILITY_QOS : RELIABLE_RELIABILITY_QOS;
  qos.durability().kind =
      delivery == "latched" ? TRANSIENT_LOCAL_DURABILITY_QOS : VOLATILE_DURABILITY_QOS;
  qos.history().depth = 5;
  qos.endpoint().history_memory_policy = PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  return qos;
}

}  // namespace

int main(int argc, char** argv) try {
  DomainParticipant& participant =
      *DomainParticipantFactory::get_instance()->create_participant(0, PARTICIPANT_QOS_DEFAULT);
  Publisher& publisher = *participant.create_publisher(PUBLISHER_QOS_DEFAULT);
  Subscriber& subscriber = *participant.create_subscriber(SUBSCRIBER_QOS_DEFAULT);
  Printer printer;
  std::map<std::string, DataWriter*> writers;
  for (int i = 1; i < argc; ++i) {
    std::string role, delivery, name, type;
    std::istringstream(argv[i]) >> role >> delivery >> name >> type;
    if (participant.find_type(type).empty())
      participant.register_type(TypeSupport(new HexType(type)));
    Topic* topic = participant.create_topic(name, type, TOPIC_QOS_DEFAULT);
    if (role == "read") {
      subscriber.create_datareader(topic, qos_of<DataReaderQos>(delivery), &printer);
    } else {
      writers[name] = publisher.create_datawriter(topic, qos_of<DataWriterQos>(delivery));
    }
  }
  std::cin.tie(nullptr);
  for (std::string name, hex; std::cin >> name >> hex;) writers.at(name)->write(&hex);
  participant.delete_contained_entities();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
