// A small MCP server on the Go SDK: stdio, or Streamable HTTP on the loopback port given as its argument.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type order struct {
	SKU      string `json:"sku"`
	Quantity int    `json:"quantity"`
	Email    string `json:"email,omitempty"`
}

type receipt struct {
	Total int `json:"total"`
}

func placeOrder(_ context.Context, _ *mcp.CallToolRequest, in order) (*mcp.CallToolResult, receipt, error) {
	if in.SKU != "tea" {
		return nil, receipt{}, errors.New("product not found")
	}
	return nil, receipt{Total: 3 * in.Quantity}, nil
}

func crash(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	panic("out of order")
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "go-shop", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "place_order"}, placeOrder)
	mcp.AddTool(server, &mcp.Tool{Name: "crash"}, crash)
	if len(os.Args) > 1 {
		handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
		log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], handler))
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
