#include "fs/hadoop_files.h"

#include <algorithm>
#include <map>

#include "hadoop/bridge.h"
#include "tusk/error.h"

namespace tusk {
namespace {

using hadoop::bridge;
using hadoop::kMaxData;
using hadoop::request;

/// A stream belongs to one connection, so each thread or process that reads opens its own. Those
/// that the destructor cannot reach end with their connections.
class HadoopInput final : public InputFile {
 public:
  explicit HadoopInput(const std::string& uri) : uri_(uri), reading_("Cannot read " + uri) {
    handle();
  }
  HadoopInput(const HadoopInput&) = delete;
  HadoopInput& operator=(const HadoopInput&) = delete;

  ~HadoopInput() override {
    try {
      if (const auto own = handles_.find(hadoop::connection_id()); own != handles_.end()) {
        bridge().call(reading_, request("release").number(own->second));
      }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the stream went with its JVM.
    }
  }

  size_t read(uint64_t offset, char* buffer, size_t size) override {
    const uint64_t stream = handle();
    size = std::min<uint64_t>(size, length_ - std::min(offset, length_));
    for (size_t done = 0; done < size; done += kMaxData) {
      const size_t piece = std::min(size - done, kMaxData);
      bridge().call(reading_, request("read").number(stream).number(offset + done).number(piece),
                    {}, {buffer + done, piece});
    }
    return size;
  }

 private:
  /// Of the calling thread's stream, which is opened on first use.
  uint64_t handle() {
    const uint64_t connection = hadoop::connection_id();
    if (!handles_.contains(connection)) {
      hadoop::FieldReader answer = bridge().call(reading_, request("open").text(uri_));
      handles_[connection] = answer.number();
      length_ = answer.number();
    }
    return handles_[connection];
  }

  std::string uri_;
  std::string reading_;
  std::map<uint64_t, uint64_t> handles_;  ///< By connection.
  uint64_t length_ = 0;
};

class HadoopOutput final : public OutputFile {
 public:
  explicit HadoopOutput(const std::string& uri)
      : writing_("Cannot write " + uri),
        handle_(bridge().call("Cannot create " + uri, request("create").text(uri)).number()) {}

  bool writes_anywhere() const override { return false; }

  void write(uint64_t offset, std::string_view bytes) override {
    for (size_t done = 0; done < bytes.size(); done += kMaxData) {
      bridge().call(writing_, request("write").number(handle_).number(offset + done),
                    bytes.substr(done, kMaxData));
    }
  }

  void close() override { bridge().call(writing_, request("close").number(handle_)); }

 private:
  std::string writing_;
  uint64_t handle_;
};

}  // namespace

std::unique_ptr<InputFile> open_hadoop_file(const std::string& uri) {
  return std::make_unique<HadoopInput>(uri);
}

std::unique_ptr<OutputFile> create_hadoop_file(const std::string& uri) {
  return std::make_unique<HadoopOutput>(uri);
}

}  // namespace tusk
