#include "impls/iceberg_rest/mock_server.h"

#include <httplib.h>
#include <openssl/pem.h>

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <thread>
#include <utility>

namespace catspec::rest_test {
namespace {

std::unique_ptr<httplib::Server> newTlsServer(std::string& pem) {
  EVP_PKEY* key = EVP_EC_gen("P-256");
  X509* certificate = X509_new();
  X509_NAME* name = X509_get_subject_name(certificate);
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("127.0.0.1"), -1, -1, 0);
  X509_set_issuer_name(certificate, name);
  X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
  X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
  X509_set_pubkey(certificate, key);
  X509_sign(certificate, key, EVP_sha256());

  BIO* buffer = BIO_new(BIO_s_mem());
  PEM_write_bio_X509(buffer, certificate);
  pem.resize(BIO_ctrl_pending(buffer));
  BIO_read(buffer, pem.data(), static_cast<int>(pem.size()));
  auto server = std::make_unique<httplib::SSLServer>(certificate, key);
  BIO_free(buffer);
  X509_free(certificate);
  EVP_PKEY_free(key);
  return server;
}

// httplib does not hand out a request's socket, so it is found among this process's by its ports.
void hangUp(const httplib::Request& request, int serverPort) {
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd")) {
    const int socket = std::stoi(entry.path().filename());
    sockaddr_in local{};
    sockaddr_in peer{};
    socklen_t size = sizeof(sockaddr_in);
    if (getsockname(socket, reinterpret_cast<sockaddr*>(&local), &size) == 0 &&
        local.sin_family == AF_INET && ntohs(local.sin_port) == serverPort &&
        getpeername(socket, reinterpret_cast<sockaddr*>(&peer), &size) == 0 &&
        ntohs(peer.sin_port) == request.remote_port) {
      shutdown(socket, SHUT_RDWR);
    }
  }
}

}  // namespace

struct MockServer::State {
  std::unique_ptr<httplib::Server> server;
  std::string pem;
  int port = 0;
  std::thread thread;

  std::mutex mutex;
  std::condition_variable stopped;
  bool stopping = false;
  std::deque<Canned> queue;
  std::function<Canned(const Received&)> handler = [](const Received&) { return Canned{418}; };
  std::vector<Received> received;

  void respond(const httplib::Request& request, httplib::Response& response) {
    std::unique_lock lock(mutex);
    received.push_back({request.method,
                        request.target,
                        {request.headers.begin(), request.headers.end()},
                        request.body});
    const Canned answer = queue.empty() ? handler(received.back()) : queue.front();
    if (!queue.empty()) {
      queue.pop_front();
    }
    if (answer.fault == Canned::Fault::HangUp) {
      hangUp(request, port);
    } else if (answer.fault == Canned::Fault::NeverAnswer) {
      stopped.wait(lock, [&] { return stopping; });
    }
    lock.unlock();
    if (answer.meanwhile) {
      answer.meanwhile();
    }
    response.status = answer.status;
    response.body = answer.body;
    response.headers.insert(answer.headers.begin(), answer.headers.end());
  }
};

MockServer::MockServer(bool tls, int port) : state_(std::make_unique<State>()) {
  state_->server = tls ? newTlsServer(state_->pem) : std::make_unique<httplib::Server>();
  httplib::Server& server = *state_->server;
  const httplib::Server::Handler respond = [this](const auto& request, auto& response) {
    state_->respond(request, response);
  };
  const std::string anyPath = R"([\s\S]*)";
  server.Get(anyPath, respond).Post(anyPath, respond).Delete(anyPath, respond);
  server.set_tcp_nodelay(true).set_keep_alive_max_count(10'000);
  state_->port = port == 0 ? server.bind_to_any_port("127.0.0.1") : port;
  if (state_->port < 0 || (port != 0 && !server.bind_to_port("127.0.0.1", port))) {
    throw std::runtime_error("the mock server found no port");
  }
  state_->thread = std::thread([&server] { server.listen_after_bind(); });
  // Until it runs, httplib would ignore a request to stop.
  while (!server.is_running()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

MockServer::~MockServer() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->stopping = true;
  }
  state_->stopped.notify_all();
  state_->server->stop();
  state_->thread.join();
}

int MockServer::port() const { return state_->port; }

std::string MockServer::url() const {
  return (state_->pem.empty() ? "http://127.0.0.1:" : "https://127.0.0.1:") +
         std::to_string(state_->port);
}

std::string MockServer::certificatePem() const { return state_->pem; }

void MockServer::willAnswer(const std::vector<Canned>& answers) {
  const std::scoped_lock lock(state_->mutex);
  state_->queue.insert(state_->queue.end(), answers.begin(), answers.end());
}

void MockServer::otherwise(std::function<Canned(const Received&)> handler) {
  const std::scoped_lock lock(state_->mutex);
  state_->handler = std::move(handler);
}

std::vector<Received> MockServer::take() {
  const std::scoped_lock lock(state_->mutex);
  return std::exchange(state_->received, {});
}

std::vector<std::string> MockServer::takeLines() {
  std::vector<std::string> lines;
  for (const Received& request : take()) {
    lines.push_back(request.line());
  }
  return lines;
}

}  // namespace catspec::rest_test
