# A thin front for CMake. Every target but the default one installs the packages that it lacks.
#
#   make            release binaries in build/
#   make demo       count the words of a real text
#   make package    a Debian package in build/
#   make test       the tests, then the native ones again under ASan and UBSan
#   make test-long  the tests that take minutes
#   make lint       formatting, static analysis and types
#   make format     rewrite the sources in the project's style
#   make bench      the benchmark; ARGS='--help' lists its options
#   make cluster-up, make cluster-down
#                   a real Hadoop cluster on this machine; HADOOP_VERSION picks the release

BUILD ?= build
# Debian's interpreter sees Debian's pytest, which another python3 on the PATH would not.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

CONFIGURE := cmake -S . -G Ninja --log-level=WARNING
CTEST := ctest --output-on-failure --no-tests=error --parallel $(shell nproc)
PYTEST := TUSK_BUILD_DIR=$(abspath $(BUILD)) $(PYTHON) -m pytest
HADOOP := $(BUILD)/hadoop
LINTERS := $(BUILD)/lint/venv
PEERS := $(BUILD)/bench/venv
MRJOB := $(BUILD)/mrjob/venv
CXX_FILES = $(shell find include src examples bench share tests -name '*.h' -o -name '*.cc')
JAVA_FILES := $(wildcard tests/hadoop/twins/*.java)
SHELL_FILES = $(shell git grep --untracked -lE '^.!.*[/ ](ba)?sh$$' -- ':!*.py' ':!*.md')

.PHONY: all demo package test test-long test-build twins lint format bench
.PHONY: cluster-up cluster-down clean
# Packages must be there before the steps that use them; Ninja uses every core regardless.
.NOTPARALLEL:
.DELETE_ON_ERROR:

all:
	$(CONFIGURE) -B $(BUILD) -DTUSK_BUILD_TESTS=OFF
	cmake --build $(BUILD)

demo: packages-build all
	@scripts/demo $(BUILD)

package: packages-build packages-java packages-package all
	cd $(BUILD) && cpack

# The Python tests spend much of their time waiting for JVMs and the cluster.
test: test-build
	$(CTEST) --test-dir $(BUILD)
	$(CONFIGURE) -B $(BUILD)/sanitize -DTUSK_BUILD_TESTS=ON -DTUSK_SANITIZE=address,undefined \
	  -DTUSK_BRIDGE=OFF -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O1
	scripts/while-building $(BUILD)/sanitize native_tests env $(PYTEST) -m 'not long'
	$(CTEST) --test-dir $(BUILD)/sanitize -L native

test-long: packages-fuzz test-build
	$(PYTEST) -m long

test-build: packages-build packages-cluster packages-package packages-test twins $(MRJOB)/installed
	$(CONFIGURE) -B $(BUILD) -DTUSK_BUILD_TESTS=ON -DTUSK_BRIDGE=ON
	cmake --build $(BUILD)

# Building the twins and the bridge is the Java lint: javac's warnings are errors.
lint: packages-build packages-test packages-lint $(LINTERS)/installed twins
	clang-format-22 --dry-run --Werror $(CXX_FILES)
	$(LINTERS)/bin/ruff format --check
	$(LINTERS)/bin/ruff check
	$(LINTERS)/bin/mypy
	shellcheck $(SHELL_FILES)
	$(CONFIGURE) -B $(BUILD) -DTUSK_BUILD_TESTS=ON -DTUSK_BRIDGE=ON
	cmake --build $(BUILD) --target tusk_bridge_jar
	scripts/tidy $(BUILD)

format: packages-lint $(LINTERS)/installed
	clang-format-22 -i $(CXX_FILES)
	$(LINTERS)/bin/ruff check --select I --fix
	$(LINTERS)/bin/ruff format

bench: packages-build packages-bench all twins $(PEERS)/installed
	cmake --build $(BUILD) --target bench_jobs
	$(PEERS)/bin/python -m bench --build $(BUILD) $(ARGS)

# Building comes after the packages, because only a build with Java can reach a cluster.
cluster-up: packages-build packages-java packages-cluster all
	@$(PYTHON) -m cluster up

cluster-down:
	@$(PYTHON) -m cluster down

clean:
	@if [ -d build/cluster ]; then $(PYTHON) -m cluster down; fi
	rm -rf $(BUILD)

packages-%:
	@scripts/install-packages $*

# The examples' Java twins, with the Hadoop client that runs them in $(HADOOP)/lib.
twins: packages-java $(HADOOP)/twins.jar

$(HADOOP)/resolved: tests/hadoop/pom.xml
	rm -rf $(HADOOP)/lib
	mvn --batch-mode --quiet --file $< dependency:copy-dependencies \
	  -DoutputDirectory=$(abspath $(HADOOP)/lib)
	touch $@

# Hadoop's classes name annotations that its client jars leave out, hence -classfile.
$(HADOOP)/twins.jar: $(JAVA_FILES) $(HADOOP)/resolved
	rm -rf $(HADOOP)/classes
	javac -Xlint:all,-classfile -Werror -cp '$(HADOOP)/lib/*' -d $(HADOOP)/classes $(JAVA_FILES)
	jar --create --file $@ -C $(HADOOP)/classes .

$(LINTERS)/installed: scripts/lint-requirements.txt
$(PEERS)/installed: bench/requirements.txt
$(PEERS)/installed: PIP_FLAGS := --no-deps
$(MRJOB)/installed: tests/mrjob/requirements.txt
$(LINTERS)/installed $(PEERS)/installed $(MRJOB)/installed:
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet $(PIP_FLAGS) --requirement $<
	touch $@
