# From the hotel model to running unit tests: green on the booking service, red with a planted fault.

DEMO := $(BUILD)/demo
demo_test = $(CC) -std=c11 -Wall -Wextra -I$(DEMO) -Imodels/hotel -o $(1) \
            $(DEMO)/hotel_test.c models/hotel/hotel_adapter.c $(2) -lcmocka

.PHONY: demo
demo:
	$(call install_packages,build demo)
	@$(submake) all
	@printf '\n== 1. Generating unit tests from the model\n'
	$(BUILD)/prestate generate models/hotel.yaml --emit c -o $(DEMO)
	@printf '\n== 2. Running them against the booking service\n'
	$(call demo_test,$(DEMO)/correct,models/hotel/booking.c)
	@$(DEMO)/correct >$(DEMO)/correct.log 2>&1 || { cat $(DEMO)/correct.log; exit 1; }
	@grep -v '^\[ RUN ' $(DEMO)/correct.log
	@printf '\n== 3. Planting one fault in the service\n'
	@sed -f models/hotel/planted-fault.sed models/hotel/booking.c >$(DEMO)/faulty_booking.c
	@diff models/hotel/booking.c $(DEMO)/faulty_booking.c | grep '^[<>]'
	@$(call demo_test,$(DEMO)/faulty,$(DEMO)/faulty_booking.c)
	@printf '\n== 4. Running the same tests again\n'
	@if CMOCKA_MESSAGE_OUTPUT=stdout $(DEMO)/faulty >$(DEMO)/faulty.log 2>&1; then \
	  echo "The tests missed the fault." >&2; exit 1; fi
	@grep -Ev '^\[ (RUN   |      OK)' $(DEMO)/faulty.log
	@printf '\nThe tests found the fault. They are in %s.\n' $(DEMO)/hotel_test.c
